#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/hash.h"

namespace wikicrawl {

using Strings = std::vector<std::string>;

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return hash64(text); }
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

/// Returns the value of a hexadecimal digit, or -1.
constexpr int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  const char lower = to_lower(c);
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/// Finds `part` in `text`. It is inlined, so that searching for a one-character literal compiles to a memchr.
[[gnu::always_inline]] inline std::size_t find_text(std::string_view text, std::string_view part) {
  return part.size() == 1 ? text.find(part[0]) : text.find(part);
}

[[gnu::always_inline]] inline bool contains(std::string_view text, std::string_view part) {
  return find_text(text, part) != std::string_view::npos;
}

/// A set of bytes. A membership test is one table lookup.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members, bool and_alphanumerics = false) {
    for (char c = 0; c < '\x7F'; ++c)
      members_[static_cast<unsigned char>(c)] = and_alphanumerics && is_alnum(c);
    for (const char c : members) members_[static_cast<unsigned char>(c)] = true;
  }

  constexpr bool operator()(char c) const { return members_[static_cast<unsigned char>(c)]; }
  /// Returns the length of the longest prefix of members, or of non-members if `of_members` is false.
  [[nodiscard]] std::size_t span(std::string_view text, bool of_members = true) const {
    std::size_t size = 0;
    while (size < text.size() && (*this)(text[size]) == of_members) ++size;
    return size;
  }

 private:
  std::array<bool, 256> members_{};
};

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// Returns the values sorted, each once.
template <typename Value>
std::vector<Value> without_repeats(std::vector<Value> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

/// Appends `value` unless it is empty or already there.
void add_once(Strings& list, std::string_view value);
template <typename Value>
void add_once(std::vector<const Value*>& list, const Value* value) {
  if (std::ranges::find(list, value) == list.end()) list.push_back(value);
}

inline bool all_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080808080808080U) == 0;
}

std::string ascii_lower(std::string_view text);

inline bool equals_ignoring_case(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i] && to_lower(left[i]) != to_lower(right[i])) return false;
  }
  return true;
}

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Returns the text up to the first `separator`, or all of it.
[[gnu::always_inline]] inline std::string_view before(std::string_view text, std::string_view separator) {
  return {text.begin(), std::min(find_text(text, separator), text.size())};
}

/// Returns the text after the first `separator`; empty if there is none.
[[gnu::always_inline]] inline std::string_view after(std::string_view text, std::string_view separator) {
  const std::size_t at = find_text(text, separator);
  return at == std::string_view::npos ? std::string_view{}
                                      : std::string_view(text.begin() + at + separator.size(), text.end());
}

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at any of `separators`, trims the pieces and drops the empty ones.
std::vector<std::string_view> tokens(std::string_view text, std::string_view separators);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::optional<std::int64_t> parse_integer(std::string_view text);
/// Parses a finite decimal number.
std::optional<double> parse_number(std::string_view text);

/// Formats a count with its noun: "1 page", "1,204 pages".
std::string counted(std::uint64_t count, std::string_view noun);
std::string with_commas(std::uint64_t number);
/// Formats a size: "12 kB", "1,204 MB".
std::string format_bytes(std::uint64_t bytes);

/// Makes text from a site safe for one line of a terminal: control codes, and bytes that are not UTF-8,
/// become U+FFFD.
std::string printable(std::string_view text);

/// Replaces the password in any URL with ***.
std::string without_passwords(std::string_view text);

/// Returns up to `limit` candidates of which `typed` may be a typo, nearest first.
Strings near_matches(std::string_view typed, const Strings& candidates, std::size_t limit);
/// Returns "Did you mean X? ", or an empty string if no candidate is near.
std::string did_you_mean(std::string_view typed, const Strings& candidates);

}  // namespace wikicrawl
