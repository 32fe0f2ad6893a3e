#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wikicrawl/words.h"
#include "words/tally.h"

namespace wikicrawl {

struct WordFilter {
  std::string flag;
  std::function<bool(const ListedWord&)> keeps;
};

/// Makes the filters on a word and its counts. Throws a usage Error for an invalid option, so call it before
/// reading the store.
std::vector<WordFilter> make_word_filters(const WordOptions& options);

std::string with_apostrophes(std::string word, WordOptions::Apostrophe style);

}  // namespace wikicrawl
