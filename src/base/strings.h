#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace wikicrawl {

using Strings = std::vector<std::string>;

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// Containers that can be searched with a string_view, without a copy.
template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_alpha(char c) { return (c >= 'a' && c <= 'z') || is_upper(c); }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }

/// The value of a hexadecimal digit, or -1.
constexpr int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  const char lower = to_lower(c);
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// Appends `value` unless it is empty or already there.
void add_once(Strings& list, std::string_view value);

bool all_ascii(std::string_view text);
std::string ascii_lower(std::string_view text);
bool equals_ignoring_case(std::string_view left, std::string_view right);
std::string_view trim(std::string_view text);

/// The text up to the first `separator`, or all of it.
std::string_view before(std::string_view text, std::string_view separator);
/// The text behind the first `separator`, or nothing.
std::string_view after(std::string_view text, std::string_view separator);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at any of `separators`, trims the pieces and drops the empty ones.
std::vector<std::string_view> tokens(std::string_view text, std::string_view separators);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::optional<std::int64_t> parse_integer(std::string_view text);
/// A finite decimal number.
std::optional<double> parse_number(std::string_view text);

/// "1 page", "1,204 pages".
std::string counted(std::uint64_t count, std::string_view noun);
std::string with_commas(std::uint64_t number);

/// Text from a site, made safe for one line of a terminal: control codes become U+FFFD.
std::string printable(std::string_view text);

/// Up to `limit` of the candidates that `typed` may be a slip for, nearest first.
Strings near_matches(std::string_view typed, const Strings& candidates, std::size_t limit);
/// " Did you mean X?", or nothing if no candidate is near.
std::string did_you_mean(std::string_view typed, const Strings& candidates);

}  // namespace wikicrawl
