#pragma once

#include <string>
#include <vector>

#include "store/store.h"
#include "wikicrawl/corpus.h"
#include "words/tally.h"

namespace wikicrawl {

struct WordList {
  std::vector<ListedWord> words;
};

/// The same for the same corpus, whatever the order of fetching and the locale.
WordList make_word_list(const Snapshot& snapshot, const WordOptions& options);

}  // namespace wikicrawl
