#include "options/values.h"

#include <array>

#include "base/error.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

bool parse_switch(std::string_view name, std::string_view text) {
  const std::string value = ascii_lower(text);
  if (has(Strings{"true", "yes", "on", "1"}, value)) return true;
  if (has(Strings{"false", "no", "off", "0"}, value)) return false;
  fail_option(name, fmt::format("is a switch, and '{}' is neither true nor false", text),
              "Give true or false.");
}

std::uint64_t parse_count(std::string_view name, std::string_view text) {
  const auto number = parse_integer(trim(text));
  if (!number || *number < 0)
    fail_option(name, fmt::format("'{}' is not a count", text), "Give a whole number, 0 or more.");
  return static_cast<std::uint64_t>(*number);
}

double parse_seconds(std::string_view name, std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 6> kUnits{
      {{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}}};
  text = trim(text);
  if (text == "never" || text == "none") return kNever;
  for (const auto& [unit, length] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const auto number = parse_number(trim(text.substr(0, text.size() - unit.size())));
    if (number && *number >= 0) return *number * length;
  }
  fail_option(name, fmt::format("'{}' is not a length of time", text),
              "Give seconds, such as 0.5, or a number with m, h or d.");
}

double parse_percent(std::string_view name, std::string_view text, double most) {
  const auto number = parse_number(trim(before(text, "%")));
  if (!number || *number < 0 || *number > most)
    fail_option(name, fmt::format("'{}' is not a percentage", text),
                fmt::format("Give a number from 0 to {}.", most));
  return *number;
}

std::size_t parse_choice(std::string_view name, std::string_view text, const Strings& choices) {
  const auto found = std::ranges::find(choices, ascii_lower(trim(text)));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  Strings offered = choices;
  std::erase(offered, "");
  fail_option(name, fmt::format("'{}' is none of {}", text, join(offered, ", ")),
              did_you_mean(text, offered));
}

Strings split_lists(const Strings& values) {
  Strings items;
  for (const std::string& value : values) {
    for (const std::string_view item : tokens(value, ",")) add_once(items, item);
  }
  return items;
}

}  // namespace wikicrawl
