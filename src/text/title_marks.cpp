#include "text/title_marks.h"

#include "base/strings.h"
#include "base/tables.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

std::u32string_view optional_marks(std::string_view language) {
  static const auto by_language = [] {
    StringMap<std::u32string> all;
    for (const TableRow& row : read_table("title_marks.tsv")) {
      std::u32string marks;
      for (const std::string_view code : std::span(row).subspan(1))
        marks += static_cast<char32_t>(std::stoul(std::string(code), nullptr, 16));
      for (const std::string_view code : split(row[0], ',')) all[std::string(code)] = marks;
    }
    return all;
  }();
  const auto found = by_language.find(language);
  return found == by_language.end() ? std::u32string_view() : found->second;
}

std::string as_title(std::string_view word, std::string_view language) {
  const std::u32string_view marks = optional_marks(language);
  if (marks.empty() || all_ascii(word)) return without_stress_marks(word, language);
  const std::string apart = to_nfd(word);
  std::string plain;
  for (std::size_t offset = 0; offset < apart.size();) {
    const char32_t c = next_code_point(apart, offset);
    // The acute makes letters of their own, such as ć and ś.
    const bool is_letters_own = c == 0x301 && !plain.empty() && ByteSet("cCsSzZ")(plain.back());
    if (!has(marks, c) || is_letters_own) append_code_point(plain, c);
  }
  return without_stress_marks(plain, language);
}

}  // namespace wikicrawl
