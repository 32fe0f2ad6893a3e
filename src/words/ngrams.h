#pragma once

#include "words/sorted_words.h"
#include "words/sources.h"

namespace wikicrawl {

using WordTest = std::function<bool(const std::string& word)>;

/// Counts each run of `size` words within a sentence, with spaces between them. No run spans a
/// word that fails the test, of which each thread makes its own. Returns the languages of the pages.
StringSet count_ngrams(const WordSource& source, std::size_t size, const std::function<WordTest()>& make_test,
                       Tally& tally);

struct NgramList {
  SortedWords ngrams;
  Strings warnings;
  std::uint64_t total = 0;  ///< The sum of all counts, before --min-count and --top.
};

/// Filters on counts apply to an n-gram, and the others to each of its words.
NgramList make_ngram_list(const Snapshot& snapshot, const WordOptions& options, std::size_t size);

void write_ngrams(const NgramList& list, const WordOptions& options, Output& output);

}  // namespace wikicrawl
