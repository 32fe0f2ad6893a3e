#include "wikitext/variants/rule.h"

#include <algorithm>

namespace wikicrawl::wikitext {

ConversionRule::ConversionRule(std::string_view markup, const Strings& variants)
    : flags_(tokens(contains(markup, "|") ? before(markup, "|") : "", ";")),
      body_(contains(markup, "|") ? after(markup, "|") : markup) {
  const char* text_start = nullptr;  // Of the last choice.
  for (const std::string_view part : has_flag("R") ? std::vector<std::string_view>{} : split(body_, ';')) {
    const std::string_view head = before(part, ":");
    const bool is_one_way = contains(head, "=>");
    std::string variant = ascii_lower(trim(is_one_way ? after(head, "=>") : head));
    if (head.size() < part.size() && has(variants, variant)) {
      text_start = part.begin() + head.size() + 1;
      choices.push_back({is_one_way ? trim(before(head, "=>")) : "", std::move(variant), after(part, ":")});
    } else if (choices.empty()) {
      return;
    } else if (!trim(part).empty()) {
      choices.back().text = {text_start, part.end()};  // The semicolon was part of the text.
    }
  }
  for (Choice& choice : choices) choice.text = trim(choice.text);
}

const ConversionRule::Choice* ConversionRule::choice_for(const Strings& wanted) const {
  for (const std::string& variant : wanted) {
    const auto found = std::ranges::find_if(
        choices, [&](const Choice& choice) { return choice.variant == variant && choice.from.empty(); });
    if (found != choices.end()) return &*found;
  }
  const auto one_way = std::ranges::find(choices, wanted.front(), &Choice::variant);
  return one_way == choices.end() ? nullptr : &*one_way;
}

std::string_view ConversionRule::text_for(const Strings& wanted) const {
  if (const Choice* choice = choice_for(wanted)) return choice->text;
  return choices.empty() ? body_ : choices[0].from.empty() ? choices[0].text : choices[0].from;
}

bool ConversionRule::is_shown() const {
  return has_flag("R") || has_flag("A") ||
         std::ranges::none_of(std::array{"H", "T", "-", "N", "D"},
                              [&](const char* flag) { return has_flag(flag); });
}

}  // namespace wikicrawl::wikitext
