#include "extract/wikitext/stand_ins.h"

#include <map>

#include "extract/wikitext/guessed_stand_ins.h"
#include "extract/wikitext/stand_in_pattern.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

struct Rule {
  std::string_view pattern;
  bool language_first = false;
};

struct Rules {
  struct Wildcard {
    std::string prefix;
    std::string suffix;
    Rule rule;
  };

  void add(std::span<const std::string_view> cells, bool language_first) {
    const Rule rule{cells.size() > 1 ? cells[1] : "", language_first};
    for (const std::string_view name : cells[0].size() == 1 ? std::vector{cells[0]} : split(cells[0], ',')) {
      if (contains(name, "*")) {
        wildcards.push_back({fold_case(before(name, "*")), fold_case(after(name, "*")), rule});
      } else {
        exact.emplace(fold_case(name), rule);
      }
    }
  }

  StringMap<Rule> exact;
  std::vector<Wildcard> wildcards;
};

Rules read_rules(const Edition* edition) {
  Rules rules;
  if (edition != nullptr) {
    for (const TableRow& row : edition->rows("template")) rules.add(row, false);
    for (const TableRow& row : edition->rows("language-template")) rules.add(row, true);
  }
  for (const TableRow& row : read_table("templates.tsv")) rules.add(std::span(row).subspan(1), false);
  return rules;
}

const Rules& rules_of(const Edition* edition) {
  thread_local std::map<const Edition*, Rules> known;
  const auto found = known.find(edition);
  return found != known.end() ? found->second : known.emplace(edition, read_rules(edition)).first->second;
}

std::string apply(const Rule& rule, std::string_view star, TemplateCall& call, const TemplatePlace& place,
                  const Edition* edition) {
  std::string_view language = call.argument("lang");
  if (rule.language_first && contains(star, "-") && looks_like_language_code(before(star, "-")) &&
      !star.starts_with("non-")) {
    language = before(star, "-");  // As in "en-past of".
    star = after(star, "-");
  } else if (rule.language_first && language.empty() && call.positional.size() > 1 &&
             looks_like_language_code(call.positional[0])) {
    language = call.positional[0];
    call.positional.erase(call.positional.begin());
  }
  return fill_pattern(rule.pattern, {call, place.page_title, edition, language, star});
}

}  // namespace

std::optional<std::string> EditionStandIns::text_for(const wikitext::MissingTemplateCall& missing) const {
  TemplateCall call(missing);
  const TemplatePlace place{missing.page_title, missing.preceding_text};
  const Rules& rules = rules_of(edition_);
  if (const auto found = rules.exact.find(call.name); found != rules.exact.end())
    return apply(found->second, "", call, place, edition_);
  const std::string& name = call.name;
  for (const auto& [prefix, suffix, rule] : rules.wildcards) {
    if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
      continue;
    return apply(rule,
                 std::string_view(name).substr(prefix.size(), name.size() - prefix.size() - suffix.size()),
                 call, place, edition_);
  }
  std::string guess = edition_ != nullptr ? guess_stand_in(call, place, *edition_) : "";
  return guess.empty() ? std::nullopt : std::optional(std::move(guess));
}

bool EditionStandIns::is_listed_for_labels(std::string_view name) const {
  return has(edition_->values("label-templates"), fold_case(name));
}

bool EditionStandIns::gives_labels(std::string_view name) const {
  return edition_ != nullptr && (is_listed_for_labels(name) || !edition_->label(name).empty());
}

bool EditionStandIns::shows_label(std::string_view name, std::string_view output) const {
  const auto styles = edition_->values("label-style");
  if (is_listed_for_labels(name) && styles.size() == 1 && styles[0] == "brackets")
    return contains(output, "(") || contains(output, "&#40;") || contains(output, "&#x28;");
  return !trim(output).empty();
}

}  // namespace wikicrawl
