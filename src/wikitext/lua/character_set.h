#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "text/unicode.h"

namespace wikicrawl::wikitext {

/// `string` works on bytes, and `mw.ustring` on code points.
enum class TextUnit : std::uint8_t { Byte, CodePoint };

/// The characters that a class such as %a, or a set in brackets, matches.
class CharacterSet {
 public:
  /// Reads the members as a set has them between its brackets.
  CharacterSet(std::string_view members, TextUnit unit);

  [[nodiscard]] bool contains(char32_t c) const {
    return c < first_rare_ ? common_[c] : has_rare_member(c) != is_negated_;
  }
  /// Returns the bytes that a member can start with.
  [[nodiscard]] std::bitset<256> first_bytes() const;

 private:
  void add_range(char32_t first, char32_t last);
  /// Adds what `letter` stands for behind a percent sign.
  void add_escaped(char32_t letter, TextUnit unit);
  [[nodiscard]] bool has_rare_member(char32_t c) const;

  std::bitset<256> common_;  ///< The members below `first_rare_`.
  char32_t first_rare_;
  bool is_negated_;
  std::vector<std::pair<char32_t, char32_t>> ranges_;  ///< Sorted by both ends.
  std::string classes_;                                ///< Their letters.
};

/// Reads one byte or code point, and moves `offset` past it.
inline char32_t read_unit(std::string_view text, std::size_t& offset, TextUnit unit) {
  return unit == TextUnit::Byte ? static_cast<unsigned char>(text[offset++]) : next_code_point(text, offset);
}

}  // namespace wikicrawl::wikitext
