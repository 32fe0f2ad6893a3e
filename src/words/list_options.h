#pragma once

#include <functional>
#include <optional>

#include "base/strings.h"
#include "wikicrawl/corpus.h"
#include "words/tally.h"

namespace wikicrawl {

/// Which of a word's senses must have a label for the word to have it.
enum class LabelRule : std::uint8_t { Every, Main, Any };

/// All flags of `words`. The public struct cannot grow, as released programs are built with its size.
struct ListOptions : WordOptions {
  Strings labels{};
  std::optional<LabelRule> label_rule{};
  bool no_offensive = false;
  bool exclude_forms = false;
  bool true_case = false;
  std::uint64_t bigrams = 0;
  std::string why{};  ///< A word to give the Verdict on.
};

/// What an output format requires of a list.
struct ListNeeds {
  bool no_misspellings = false;
  bool profanity = false;
  bool ipa = false;
  bool paradigms = false;  ///< Each word's lemma, and whether it is a noun.
  /// Whether the format can hold a word of this language; null if it can hold any.
  std::function<bool(const ListedWord& word, std::string_view language)> can_hold;
  bool removed_words = false;  ///< For a build, which compares them.
};

}  // namespace wikicrawl
