#pragma once

#include <string>
#include <vector>

#include "store/store.h"
#include "wikicrawl/words.h"
#include "words/followers.h"
#include "words/list_needs.h"
#include "words/removed_words.h"
#include "words/sorted_words.h"
#include "words/word_filters.h"

namespace wikicrawl {

struct WordList {
  SortedWords words;
  WordOptions::From from = WordOptions::From::Default;  ///< The source that was used.
  std::string language;        ///< The requested code, else the pages' commonest language.
  std::uint64_t left_out = 0;  ///< The words that the format cannot hold.
  Strings left_out_examples;
  std::string variety;
  std::vector<std::pair<std::string, std::string>> misspellings;  ///< Each with the word that was meant.
  Followers followers;                                            ///< With --bigrams.
  std::string exclusions;   ///< Says how many words of --exclude-words matched, if it was given.
  Strings warnings;         ///< Includes why the list is empty, if it is.
  RemovedWords removed;     ///< If the ListNeeds ask for them. Not those whose labels may be lost.
  Verdict verdict;          ///< With --why.
  std::uint64_t total = 0;  ///< The sum of all counts, before any filter.
  bool has_header = false;
  bool has_zipf = false;

  [[nodiscard]] double zipf_of(const ListedWord& word) const {
    return has_zipf ? zipf_value(word.count, total) : 0;
  }
};

/// Makes a word list. The result does not depend on the fetch order or the locale.
WordList make_word_list(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs = {});

}  // namespace wikicrawl
