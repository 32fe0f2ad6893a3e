#include "extract/wikitext/template_call.h"

#include "extract/wikitext/units.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// A longer line is no heading.
constexpr std::size_t kLongestLine = 300;
/// White space, and the mark of a call that showed nothing.
constexpr std::string_view kBlank = " \n\x01";

std::string_view last_line(std::string_view text) {
  const std::string_view tail = text.substr(text.size() - std::min(text.size(), kLongestLine));
  return tail.substr(tail.rfind('\n') + 1);
}

/// Wiktionary writes more about a word as in "word<t:gloss>".
std::string_view without_modifiers(std::string_view argument) {
  const std::string_view key = before(after(argument, "<"), ":");
  const bool has_some = argument.ends_with('>') && contains(argument, ":") && !key.empty() &&
                        std::ranges::all_of(key, is_alnum);
  return has_some ? before(argument, "<") : argument;
}

bool is_number(std::string_view text) { return std::ranges::any_of(text.substr(0, 1), is_digit); }

}  // namespace

TemplateCall::TemplateCall(const wikitext::MissingTemplateCall& missing)
    : name(fold_case(replace_all(missing.name, "_", " "))), written_name(missing.name), named(missing.named) {
  positional.reserve(missing.positional.size());
  for (const std::string& each : missing.positional) positional.push_back(without_modifiers(each));
}

std::string_view TemplateCall::argument(std::string_view key) const {
  for (const auto& [own, value] : named) {
    if (own == key) return value;
  }
  const bool numbered = key.size() == 1 && is_digit(key[0]);
  const auto index = static_cast<std::size_t>(key[0] - '1');
  return numbered && index < positional.size() ? positional[index] : std::string_view{};
}

std::string TemplateCall::listed() const {
  std::string text;
  std::string_view separator;
  for (std::size_t i = 0; i < positional.size(); ++i) {
    const std::string_view item = positional[i];
    const bool glues = item == "_" || item == "or" || item == "and";
    if (!item.empty() && item != "_") text.append(text.empty() ? "" : glues ? " " : separator).append(item);
    // German gives what follows the second item as t2.
    const bool runs_on = glues || item == "chiefly" || item == "now" || item == "sometimes" ||
                         item == "often" || item == "usually" ||
                         (!named.empty() && argument("t" + std::to_string(i + 1)) == "_");
    separator = runs_on ? " " : ", ";
  }
  return text;
}

std::string TemplateCall::measure() const {
  std::string text;
  // Each value is followed by its unit or by a range's word. A number with nothing after it is the precision.
  for (std::size_t i = 0;
       i + 1 < positional.size() && (i == 0 || is_number(positional[i]) || positional[i].starts_with('-'));
       i += 2) {
    const std::string_view word = before(positional[i + 1], "(");
    text.append(positional[i]).append(word == "-" || word == "–" ? "–" : " " + unit_text(word) + " ");
  }
  return std::string(text.empty() ? argument("1") : trim(text));
}

bool TemplatePlace::in_heading() const { return last_line(preceding_text.value_or("")).starts_with('='); }

bool TemplatePlace::starts_line() const {
  return preceding_text && last_line(*preceding_text).find_first_not_of(kBlank) == std::string_view::npos;
}

bool TemplatePlace::follows_entry_heading(const Edition& edition) const {
  if (!starts_line()) return false;
  const std::string_view near =
      preceding_text->substr(preceding_text->size() - std::min(preceding_text->size(), kLongestLine));
  const std::string_view line = last_line(near.substr(0, near.find_last_not_of(kBlank) + 1));
  const auto title = line.starts_with('=') ? tokens(line, "=") : std::vector<std::string_view>();
  return !title.empty() && edition.part_of_speech(title[0]).has_value();
}

}  // namespace wikicrawl
