#pragma once

#include <functional>
#include <optional>

#include "base/strings.h"
#include "wikicrawl/words.h"
#include "words/tally.h"

namespace wikicrawl {

/// What a format, a build or --why requires of a list.
struct ListNeeds {
  bool no_misspellings = false;
  bool profanity = false;
  bool ipa = false;
  bool paradigms = false;  ///< Each word's lemma, and whether it is a noun.
  /// Whether the format can hold a word of this language; null if it can hold any.
  std::function<bool(const ListedWord& word, std::string_view language)> can_hold;
  bool removed_words = false;  ///< For a build, which compares them.
  std::string why{};           ///< A word to give the Verdict on.
};

}  // namespace wikicrawl
