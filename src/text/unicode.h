#pragma once

#include <string>
#include <string_view>

// All text is UTF-8.
namespace wikicrawl {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

char32_t next_long_code_point(std::string_view text, std::size_t& offset);

/// Reads the code point at `offset` and moves past it. Bad bytes read as U+FFFD.
inline char32_t next_code_point(std::string_view text, std::size_t& offset) {
  const auto byte = static_cast<unsigned char>(text[offset]);
  if (byte >= 0x80) return next_long_code_point(text, offset);
  ++offset;
  return byte;
}

char32_t first_code_point(std::string_view text);
char32_t last_code_point(std::string_view text);
void append_code_point(std::string& text, char32_t code_point);

bool is_valid_utf8(std::string_view text);
bool is_letter(char32_t code_point);
bool is_mark(char32_t code_point);
bool is_white_space(char32_t code_point);
/// Returns whether it is a control, a soft hyphen, a direction mark or a zero-width space. The joiners that
/// spelling needs are not.
constexpr bool is_invisible(char32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0xAD || c == 0x61C || c == 0x200B || c == 0x200E ||
         c == 0x200F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}
/// Stands in rendered HTML where a call showed nothing in the middle of a sentence. It is invisible.
inline constexpr std::string_view kHoleMark = "\u2064";
/// Returns whether the character is of Chinese, Japanese, Thai or a like script.
bool is_written_without_spaces(char32_t code_point);

std::string to_nfc(std::string_view text);
std::string to_nfd(std::string_view text);
/// Returns whether normalising never joins the character to the one before it.
bool starts_nfc_segment(char32_t code_point);
/// Returns the bare letters, for comparing only.
std::string without_marks(std::string_view text);
/// Converts to lower case by the rules of the language with this code, which may be empty.
std::string lower_case(std::string_view text, std::string_view language);
/// Returns the text with its first letter in upper case.
std::string capitalised(std::string_view text);
/// Folds the text's case, for comparing without regard to it.
std::string fold_case(std::string_view text);

/// Counts grapheme clusters, which are what a reader sees as characters.
std::size_t count_characters(std::string_view text);
/// Returns the first `count` grapheme clusters.
std::string_view first_characters(std::string_view text, std::size_t count);

}  // namespace wikicrawl
