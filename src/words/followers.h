#pragma once

#include "words/sorted_words.h"
#include "words/sources.h"

namespace wikicrawl {

struct Follower {
  std::string word;
  std::uint64_t count = 0;
};
/// By the word before them, each list from the commonest down.
using Followers = StringMap<std::vector<Follower>>;

/// Returns the listed words that most often follow each listed word in the source's text. None is offensive.
Followers commonest_followers(const WordSource& source, const SortedWords& words, std::size_t most);

}  // namespace wikicrawl
