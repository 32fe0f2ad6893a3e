#include "base/sorter.h"

#include <random>

#include "base/disk_map.h"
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
    Records drained;
    sorter.drain([&](std::string_view key, std::string_view value) { drained.emplace_back(key, value); });
    EXPECT_EQ(drained, expected) << memory;
  }
}

TEST(Sorter, OrdersByTheWholeKeysThatItHasPacked) {
  Sorter sorter(
      40, {[](std::string_view key, std::string& packed) { packed = key.substr(1); },
           [](std::string_view packed, std::string& key) { key = packed.back() + std::string(packed); }});
  for (const char* key : {"cac", "aza", "bmb", "aya"}) sorter.add(key, "");
  Strings keys;
  sorter.for_each([&](std::string_view key, std::string_view /*value*/) { keys.emplace_back(key); });
  EXPECT_EQ(keys, (Strings{"aya", "aza", "bmb", "cac"}));
}

TEST(DiskMap, FindsEachKeyWithAllItsValues) {
  Sorter sorter;
  for (std::uint64_t i = 0; i < 300; ++i) sorter.add(number_key(i % 100 * 2), std::to_string(i / 100));
  const DiskMap map(sorter);
  EXPECT_EQ(map.size(), 100);
  for (std::uint64_t i = 0; i <= 200; ++i)
    EXPECT_EQ(map.find(number_key(i)), i % 2 == 0 && i < 200 ? "012" : "");
  EXPECT_EQ(DiskMap(Sorter()).find("a"), "");
}

}  // namespace
}  // namespace wikicrawl::testing
