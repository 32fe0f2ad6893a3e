#pragma once

#include <string>
#include <vector>

#include "store/store.h"
#include "wikicrawl/corpus.h"
#include "words/sorted_words.h"
#include "words/word_filters.h"

namespace wikicrawl {

/// What an output format requires of a list.
struct ListNeeds {
  bool no_misspellings = false;
  bool profanity = false;
  bool ipa = false;
  /// Whether the format can hold a word of this language; null if it can hold any.
  std::function<bool(const ListedWord& word, std::string_view language)> can_hold;
};

struct WordList {
  SortedWords words;
  WordOptions::From from = WordOptions::From::Default;  ///< The source that was used.
  std::string language;        ///< The requested code, else the pages' commonest language.
  std::uint64_t left_out = 0;  ///< The words that the format cannot hold.
  Strings left_out_examples;
  Strings warnings;  ///< Includes why the list is empty, if it is.
};

/// Deterministic: the result does not depend on the fetch order or the locale.
WordList make_word_list(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs = {});

}  // namespace wikicrawl
