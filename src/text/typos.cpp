#include "text/typos.h"

#include <set>

#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Returns the plain letters near the word's own in Unicode, which keeps each alphabet together.
Strings alphabet_of(std::string_view word) {
  constexpr char32_t kBlockSize = 128;
  constexpr std::size_t kMostBlocks = 3;
  std::set<char32_t> blocks;
  for (std::size_t offset = 0; offset < word.size() && blocks.size() < kMostBlocks;) {
    if (const char32_t c = next_code_point(word, offset); is_letter(c)) blocks.insert(c / kBlockSize);
  }
  Strings letters{" ", "-", "'"};
  for (const char32_t block : blocks) {
    for (char32_t c = block * kBlockSize; c < (block + 1) * kBlockSize; ++c) {
      std::string letter;
      append_code_point(letter, c);
      if ((is_letter(c) || is_mark(c)) && without_marks(fold_case(letter)) == letter)
        letters.push_back(letter);
    }
  }
  return letters;
}

}  // namespace

Strings typo_corrections(std::string_view word) {
  const Strings alphabet = alphabet_of(word);
  const auto end_of_letter = [&](std::size_t offset) {
    if (offset < word.size()) next_code_point(word, offset);
    return offset;
  };
  Strings spellings;
  for (std::size_t at = 0;; at = end_of_letter(at)) {
    const std::size_t second = end_of_letter(at);
    const std::size_t third = end_of_letter(second);
    const std::string head(word.substr(0, at));
    spellings.push_back(head + std::string(word.substr(second)));
    spellings.push_back(std::string(head)
                            .append(word, second, third - second)
                            .append(word, at, second - at)
                            .append(word, third));
    for (const std::string& letter : alphabet) {
      spellings.push_back(std::string(head).append(letter).append(word, at));
      spellings.push_back(std::string(head).append(letter).append(word, second));
    }
    if (at == word.size()) break;
  }
  std::erase(spellings, word);
  std::erase(spellings, "");
  return without_repeats(std::move(spellings));
}

}  // namespace wikicrawl
