#include "text/marked_letters.h"

#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_rules.h"

namespace wikicrawl {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kLettersForMarks{
    {{"'", "\uA78B"}, {"‘", "\uA78C"}, {"’", "\uA78D"}, {",", "\uA78E"}}};

std::string with_letters_for_marks(std::string text) {
  for (const auto& [mark, letter] : kLettersForMarks) text = replace_all(text, mark, letter);
  return text;
}

}  // namespace

MarkedLetters::MarkedLetters(std::string_view language)
    : letters_(word_rule("marked-letter", language)), words_(word_rule("marked-word", language)) {}

std::string MarkedLetters::hide(std::string_view chunk) const {
  const bool is_quoted = chunk.starts_with('\'') || chunk.starts_with("‘");
  std::string hidden;
  for (std::size_t at = 0; at < chunk.size();) {
    const std::string_view rest = chunk.substr(at);
    const auto is_here = [&](std::string_view pattern) {
      return rest.starts_with(pattern) || rest.starts_with(capitalised(pattern));
    };
    const auto ends_word = [&](std::string_view pattern) {
      return !is_letter(first_code_point(rest.substr(pattern.size())));
    };
    std::size_t size = 0;
    for (const std::string_view letter : letters_) {
      if (is_here(letter) && (!is_quoted || !ends_word(letter) || letter.ends_with("‘")))
        size = letter.size();
    }
    for (const std::string_view word : words_) {
      if (is_here(word) && ends_word(word) && !is_letter(last_code_point(hidden))) size = word.size();
    }
    if (size == 0) {
      append_code_point(hidden, next_code_point(chunk, at));
    } else {
      hidden += with_letters_for_marks(std::string(rest.substr(0, size)));
      at += size;
    }
  }
  return hidden;
}

std::string MarkedLetters::restore(std::string word) {
  for (const auto& [mark, letter] : kLettersForMarks) word = replace_all(word, letter, mark);
  return word;
}

}  // namespace wikicrawl
