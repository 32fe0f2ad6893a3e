#include "words/followers.h"

#include "words/ngrams.h"

namespace wikicrawl {

Followers commonest_followers(const WordSource& source, const SortedWords& words, std::size_t most) {
  StringMap<std::string> spellings;
  words.for_each([&](const ListedWord& word) {
    if (word.count > 0 && !word.profane) spellings.emplace(straighten_apostrophes(word.word), word.word);
  });
  Tally pairs(false);
  const auto is_listed = [&](const std::string& word) {
    return spellings.contains(straighten_apostrophes(word));
  };
  count_ngrams(source, 2, [&] { return WordTest(is_listed); }, pairs);

  Followers followers;
  pairs.drain([&](std::string_view key, const ListedWord& pair, bool /*is_own*/) {
    std::vector<Follower>& best = followers[spellings.find(before(key, " "))->second];
    const auto place = std::ranges::upper_bound(best, pair.count, std::greater{}, &Follower::count);
    best.insert(place, {spellings.find(after(key, " "))->second, pair.count});
    if (best.size() > most) best.pop_back();
  });
  return followers;
}

}  // namespace wikicrawl
