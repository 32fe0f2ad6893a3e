#include "extract/wikitext/stand_ins.h"

#include "base/tables.h"
#include "extract/wikitext/guessed_stand_ins.h"
#include "extract/wikitext/language_names.h"
#include "extract/wikitext/stand_in_functions.h"
#include "text/unicode.h"
#include "wikitext/expand/expander.h"
#include "wikitext/preprocess/preprocessor.h"

namespace wikicrawl {
namespace {

const std::vector<StandInSpec>& stand_ins_of_any_wiki() {
  static const std::vector<StandInSpec> all = [] {
    EditionSpec spec;
    spec.add_toml(embedded_file("templates.toml"), "templates.toml");
    return std::move(spec.stand_ins.templates);
  }();
  return all;
}

/// Takes the language's code from the start of the template's name, or from its first argument.
std::string_view take_language(std::string_view& star, TemplateCall& call) {
  if (contains(star, "-") && looks_like_language_code(before(star, "-")) && !star.starts_with("non-"))
    return before(std::exchange(star, after(star, "-")), "-");  // As in "en-past of".
  if (!call.argument("lang").empty() || call.positional.size() < 2 ||
      !looks_like_language_code(call.positional[0]))
    return "";
  const std::string_view code = call.positional[0];
  call.positional.erase(call.positional.begin());
  return code;
}

}  // namespace

EditionStandIns::EditionStandIns(const Edition* edition) : edition_(edition) {
  if (edition != nullptr) {
    for (const StandInSpec& stand_in : edition->stand_ins.templates) add(stand_in);
  }
  for (const StandInSpec& stand_in : stand_ins_of_any_wiki()) add(stand_in);
}

void EditionStandIns::add(const StandInSpec& stand_in) {
  for (const std::string& name : stand_in.names) {
    if (contains(name, "*")) {
      wildcards_.push_back({fold_case(before(name, "*")), fold_case(after(name, "*")), &stand_in});
    } else {
      by_name_.emplace(fold_case(name), &stand_in);
    }
  }
}

std::string EditionStandIns::expand(const StandInSpec& stand_in, std::string_view star, TemplateCall& call,
                                    wikitext::Expander& expander) const {
  const std::string_view language = stand_in.language_first ? take_language(star, call) : "";
  const StandInFunctions functions(call, edition_);
  wikitext::Frame frame{.functions = &functions};
  frame.arguments.reserve(call.positional.size() + call.named.size() + 2);
  // An empty argument counts as not given.
  const auto pass = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) frame.arguments.push_back({.name = std::string(name), .value = std::string(value)});
  };
  for (std::size_t i = 0; i < call.positional.size(); ++i) pass(std::to_string(i + 1), call.positional[i]);
  for (const auto& [name, value] : call.named) pass(name, value);
  pass("lang", language);
  pass("*", star);
  const auto [tree, is_new] = parsed_.try_emplace(&stand_in);
  if (is_new) tree->second = preprocess(stand_in.text, wikitext::Reading::AsTemplate, expander.state.site);
  return expander.expand(tree->second, frame);
}

std::optional<std::string> EditionStandIns::text_for(const wikitext::MissingTemplateCall& missing,
                                                     wikitext::Expander& expander) const {
  TemplateCall call(missing);
  if (const auto found = by_name_.find(call.name); found != by_name_.end())
    return expand(*found->second, "", call, expander);
  const std::string_view name = call.name;
  for (const auto& [prefix, suffix, stand_in] : wildcards_) {
    if (name.size() > prefix.size() + suffix.size() && name.starts_with(prefix) && name.ends_with(suffix))
      return expand(*stand_in, name.substr(prefix.size(), name.size() - prefix.size() - suffix.size()), call,
                    expander);
  }
  std::string guess = edition_ != nullptr
                          ? guess_stand_in(call, {missing.page_title, missing.preceding_text}, *edition_)
                          : "";
  return guess.empty() ? std::nullopt : std::optional(std::move(guess));
}

bool EditionStandIns::is_listed_for_labels(std::string_view name) const {
  return edition_->labels.templates.has(fold_case(name));
}

bool EditionStandIns::gives_labels(std::string_view name) const {
  return edition_ != nullptr && (is_listed_for_labels(name) || !edition_->label(name).empty());
}

bool EditionStandIns::shows_label(std::string_view name, std::string_view output) const {
  const auto& styles = edition_->labels.styles;
  if (is_listed_for_labels(name) && styles.brackets && !styles.colon && !styles.abbreviations && !styles.term)
    return contains(output, "(") || contains(output, "&#40;") || contains(output, "&#x28;");
  return !trim(output).empty();
}

}  // namespace wikicrawl
