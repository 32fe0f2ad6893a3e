#include "extract/dictionary/phrases.h"

#include "text/unicode.h"

namespace wikicrawl {

bool contains_words(std::string_view text, std::string_view phrase) {
  const auto joins_word = [](char32_t c) { return is_letter(c) && !is_written_without_spaces(c); };
  for (std::size_t at = text.find(phrase); at != std::string_view::npos; at = text.find(phrase, at + 1)) {
    if (!joins_word(last_code_point(text.substr(0, at))) &&
        !joins_word(first_code_point(text.substr(at + phrase.size())))) {
      return true;
    }
  }
  return false;
}

void Phrases::add(std::string_view phrase) {
  texts_.emplace_back(phrase);
  folded_.push_back(fold_case(phrase));
}

bool Phrases::any_in(std::string_view text) const { return !empty() && any_in_folded(fold_case(text)); }

bool Phrases::any_in_folded(std::string_view folded_text) const {
  return std::ranges::any_of(folded_,
                             [&](const std::string& phrase) { return contains_words(folded_text, phrase); });
}

bool Phrases::any_starts(std::string_view text) const {
  if (empty()) return false;
  const std::string folded_text = fold_case(text);
  return std::ranges::any_of(folded_,
                             [&](const std::string& phrase) { return folded_text.starts_with(phrase); });
}

}  // namespace wikicrawl
