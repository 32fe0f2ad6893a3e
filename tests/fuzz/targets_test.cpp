#include "fuzz/targets.h"

#include <random>

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

TEST(FuzzTargets, AcceptTheirSeeds) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const std::string& seed : target.seeds)
      EXPECT_TRUE(run_target(target, seed)) << target.name << ": " << seed;
  }
}

// The properties of the targets include that each fast path equals the plain one.
TEST(FuzzTargets, KeepTheirPropertiesOnShuffledSeeds) {
  std::mt19937 random(1);
  for (const FuzzTarget& target : fuzz_targets()) {
    const int rounds = target.name == "url" || target.name == "words" ? 3000
                       : target.name == "lua-program"                 ? 20
                                                                      : 200;
    for (int round = 0; round < rounds; ++round) {
      std::string input = target.seeds[random() % target.seeds.size()];
      for (auto edits = 1 + (random() % 6); edits > 0; --edits) {
        const std::string& donor = target.seeds[random() % target.seeds.size()];
        const std::string piece = random() % 2 == 0 ? donor.substr(random() % donor.size(), random() % 12)
                                                    : std::string(1, static_cast<char>(random() % 160));
        const std::size_t at = random() % (input.size() + 1);
        input.replace(at, random() % 4, piece);
      }
      ASSERT_NO_THROW(run_target(target, input)) << target.name << ": " << ::testing::PrintToString(input);
    }
  }
}

TEST(FuzzTargets, HandleWhatTheFuzzerFound) {
  const std::vector<std::pair<std::string, std::string>> findings{
      {"wikitext", "==English==\n===Noun===\n# []1 a"},
      {"wikitext", "a\xD0"},
      {"dump", "<a/>"},
      {"dump", std::string("\0\0\0<\276ai", 7)},
  };
  for (const auto& [name, input] : findings)
    EXPECT_NO_THROW(run_target(*std::ranges::find(fuzz_targets(), name, &FuzzTarget::name), input)) << input;
}

}  // namespace
}  // namespace wikicrawl::testing
