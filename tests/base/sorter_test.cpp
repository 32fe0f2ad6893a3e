#include "base/sorter.h"

#include <random>

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

TEST(Sorter, EqualsAStableSortInAnyMemory) {
  using Records = std::vector<std::pair<std::string, std::string>>;
  std::mt19937 random(1);
  for (const std::size_t memory : {1U, 500U, 20'000U, 400'000U, 1U << 24U}) {
    Sorter sorter(memory);
    Records expected;
    for (int i = 0; i < 3000; ++i) {
      std::string key(random() % 3 * 7, 'k');
      for (auto size = random() % 9; size > 0; --size) key += std::string_view("\0a\xFF", 3)[random() % 3];
      sorter.add(
          key,
          expected.emplace_back(key, std::to_string(i) + std::string(i % 9 == 0 ? 2000 : 0, 'v')).second);
    }
    std::ranges::stable_sort(expected, {}, &Records::value_type::first);
    for (int pass = 0; pass < 2; ++pass) {
      Records sorted;
      sorter.for_each([&](std::string_view key, std::string_view value) { sorted.emplace_back(key, value); });
      EXPECT_EQ(sorted, expected) << memory;
    }
    Records grouped;
    sorter.for_each_group([&](std::string_view key, const std::vector<std::string_view>& values) {
      EXPECT_TRUE(grouped.empty() || grouped.back().first < key);
      for (const std::string_view value : values) grouped.emplace_back(key, value);
    });
    EXPECT_EQ(grouped, expected) << memory;
  }
}

}  // namespace
}  // namespace wikicrawl::testing
