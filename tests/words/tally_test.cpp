#include "words/tally.h"

#include <fmt/format.h>

#include <map>
#include <random>
#include <set>

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

Strings lines_of(Tally& tally) {
  Strings lines;
  tally.drain([&](std::string_view, const ListedWord& word, bool) {
    lines.push_back(fmt::format("{} {} {}", word.word, word.count, word.pages));
  });
  return lines;
}

TEST(Tally, CountsAlikeInAnyMemoryAndByEitherWay) {
  std::mt19937 random(1);
  Tally direct(false, 2000);
  Tally spilling(false, 2000);
  Tally roomy(false);
  std::array<Tally::Counter, 3> counters{Tally::Counter(spilling), Tally::Counter(spilling),
                                         Tally::Counter(roomy)};
  std::map<std::string, std::multiset<UrlId>> model;
  for (UrlId page = 1; page < 200; ++page) {
    for (int i = 0; i < 30; ++i) {
      const std::string word = "w" + std::to_string(random() % 90);
      model[word].insert(page);
      direct.add(word, "en", page);
      counters.at(page % 2).add(word, "en", page);
      counters[2].add(word, "en", page);
    }
  }
  for (Tally::Counter& counter : counters) counter.flush();
  Strings expected;
  for (const auto& [word, pages] : model)
    expected.push_back(
        fmt::format("{} {} {}", word, pages.size(), std::set(pages.begin(), pages.end()).size()));
  for (Tally* tally : {&direct, &spilling, &roomy}) EXPECT_EQ(lines_of(*tally), expected);
}

TEST(Tally, SpellsAWordAsItMostlyIs) {
  Tally tally(true, 1);
  for (const char* word : {"It’s", "it's", "it’s", "o'er", "o’er"}) tally.add(word, "en", 1);
  EXPECT_EQ(lines_of(tally), (Strings{"it’s 3 1", "o'er 2 1"}));
}

}  // namespace
}  // namespace wikicrawl::testing
