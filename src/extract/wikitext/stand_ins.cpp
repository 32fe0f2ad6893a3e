#include "extract/wikitext/stand_ins.h"

#include <map>

#include "extract/wikitext/template_call.h"
#include "text/languages.h"
#include "text/unicode.h"
#include "wikitext/page_state.h"

namespace wikicrawl {
namespace {

struct Rule {
  std::string_view pattern;
  bool language_first = false;
};

struct Rules {
  struct Wildcard {
    std::string_view prefix;
    std::string_view suffix;
    Rule rule;
  };

  void add(std::span<const std::string_view> cells, bool language_first) {
    const Rule rule{cells.size() > 1 ? cells[1] : "", language_first};
    for (const std::string_view name : cells[0].size() == 1 ? std::vector{cells[0]} : split(cells[0], ',')) {
      if (contains(name, "*")) {
        wildcards.push_back({before(name, "*"), after(name, "*"), rule});
      } else {
        exact.emplace(name, rule);
      }
    }
  }

  StringMap<Rule> exact;
  std::vector<Wildcard> wildcards;
};

const Rules& rules_of(const Edition* edition) {
  static const std::map<const Edition*, Rules> all = [] {
    std::map<const Edition*, Rules> rules{{nullptr, {}}};
    for (const Edition& each : Edition::all()) {
      Rules& own = rules[&each];
      for (const TableRow& row : each.rows("template")) own.add(row, false);
      for (const TableRow& row : each.rows("language-template")) own.add(row, true);
    }
    for (const TableRow& row : read_table("templates.tsv")) {
      for (auto& [each, own] : rules) own.add(std::span(row).subspan(1), false);
    }
    return rules;
  }();
  return all.at(edition);
}

bool looks_like_code(std::string_view text) {
  const std::size_t size = before(text, "-").size();
  return size >= 2 && size <= 3 &&
         std::ranges::all_of(text, [](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
}

struct Filling {
  const TemplateCall& call;
  const TemplatePlace& place;
  const Edition* edition;
  std::string_view language;
  std::string_view star;

  /// "a|b" is the first that is given, and "a=x:yes:no" depends on whether a is x.
  [[nodiscard]] std::string_view choice(std::string_view keys) const {
    if (contains(keys, "=")) {
      const bool holds = call.argument(before(keys, "=")) == before(after(keys, "="), ":");
      return holds ? before(after(keys, ":"), ":") : after(after(keys, ":"), ":");
    }
    for (; !keys.empty(); keys = after(keys, "|")) {
      if (const auto value = call.argument(before(keys, "|")); !value.empty()) return value;
    }
    return {};
  }

  [[nodiscard]] std::string fill(std::string_view pattern) const {
    std::string html;
    while (contains(pattern, "$")) {
      html += before(pattern, "$");
      pattern = after(pattern, "$");
      std::size_t used = 1;
      if (pattern[0] == '{') {
        used = pattern.find('}') + 1;
        html += choice(pattern.substr(1, used - 2));
      }
      if (is_digit(pattern[0])) html += call.argument(pattern.substr(0, 1));
      if (pattern[0] == '*') html += call.listed();
      if (pattern[0] == 'M') html += call.measure();
      if (pattern[0] == 'C') html += language;
      if (pattern[0] == 'S') html += star;
      if (pattern[0] == 'T') html += wikitext::escape_wikitext(place.page_title);
      if (pattern[0] == 'L')
        html += capitalised(language_name(star.empty() ? call.argument("1") : star, edition->code()));
      pattern.remove_prefix(used);
    }
    return html.append(pattern);
  }
};

/// The tables write a link as <a>title</a>, as the argument may be a title or have markup of its own.
std::string with_wiki_links(std::string_view text) {
  static constexpr ByteSet kNotInTitle("<>[]|{}\n\x7F");
  constexpr std::size_t kLongestTitle = 255;
  std::string linked;
  for (; contains(text, "<a>"); text = after(text, "</a>")) {
    linked += before(text, "<a>");
    text = after(text, "<a>");
    const std::string_view label = before(text, "</a>");
    const bool is_title = std::ranges::any_of(label, [](char c) { return is_alnum(c) || !is_ascii(c); }) &&
                          label.size() <= kLongestTitle && kNotInTitle.span(label, false) == label.size() &&
                          !contains(label, "''") && !label.starts_with(':');
    linked.append(is_title ? "[[:" : "").append(label).append(is_title ? "]]" : "");
  }
  return linked.append(text);
}

std::string apply(const Rule& rule, std::string_view star, TemplateCall& call, const TemplatePlace& place,
                  const Edition* edition) {
  std::string_view language = call.argument("lang");
  if (rule.language_first && contains(star, "-") && looks_like_code(before(star, "-")) &&
      !star.starts_with("non-")) {
    language = before(star, "-");  // As in "en-past of".
    star = after(star, "-");
  } else if (rule.language_first && language.empty() && call.positional.size() > 1 &&
             looks_like_code(call.positional[0])) {
    language = call.positional[0];
    call.positional.erase(call.positional.begin());
  }
  return with_wiki_links(Filling{call, place, edition, language, star}.fill(rule.pattern));
}

std::string render_unlisted(const TemplateCall& call, const TemplatePlace& place, const Edition& edition) {
  std::string name(call.written_name);
  if (place.in_heading()) return name;
  if (edition.flag("headword") && place.follows_entry_heading(edition)) {  // {{head|en|noun}} and {{en-noun}}
    const std::string_view code = call.name == "head" ? call.argument("1") : before(call.name, "-");
    if (looks_like_code(code) && code != call.name) {
      return "<strong class=\"headword\" lang=\"" + std::string(code) + "\">" +
             wikitext::escape_wikitext(place.page_title) + "</strong>";
    }
  }
  if (!edition.flag("labels-are-english") && !edition.label(name).empty()) {
    return has(edition.values("label-style"), "brackets")
               ? "(" + name + ")"
               : name + std::string(call.argument("1").substr(0, call.argument("1").size() == 1 ? 1 : 0));
  }
  const bool is_field =
      edition.flag("field") && place.starts_line() && call.positional.empty() && call.named.empty();
  return is_field ? "\n\n" + name + ":\n\n" : "";
}

}  // namespace

std::string stand_in_for(const wikitext::MissingTemplateCall& missing, const Edition* edition) {
  TemplateCall call(missing);
  const TemplatePlace place{missing.page_title, missing.preceding_text};
  const Rules& rules = rules_of(edition);
  if (const auto found = rules.exact.find(call.name); found != rules.exact.end())
    return apply(found->second, "", call, place, edition);
  const std::string name = call.name;
  for (const auto& [prefix, suffix, rule] : rules.wildcards) {
    if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
      continue;
    return apply(rule,
                 std::string_view(name).substr(prefix.size(), name.size() - prefix.size() - suffix.size()),
                 call, place, edition);
  }
  return edition != nullptr ? render_unlisted(call, place, *edition) : "";
}

}  // namespace wikicrawl
