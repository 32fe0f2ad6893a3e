#include <gtest/gtest.h>

#include "base/sorter.h"
#include "store/backend.h"
#include "store/check.h"
#include "store/record_format.h"
#include "store/versioned_keys.h"
#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

class NewerRecords : public ::testing::Test {
 protected:
  NewerRecords() {
    world.add_star(3);
    world.options.max_pages = 2;
    world.crawl();
    world.options.max_pages.reset();
    world.options.refresh = true;
  }

  /// Appends fields to a record, as a newer program would.
  void extend(Table table, const std::string& key) {
    const auto store = open_store(world.options.store, Access::Write);
    dynamic_cast<Backend&>(*store).write_keys([&](KeyValues& stored) {
      VersionedKeys keys(stored, "");
      const std::string bytes(keys.get(table, key).value());
      std::string fields =
          bytes.substr(static_cast<unsigned char>(bytes[0]) < 0x80 ? 1 : 2) + std::string(3, '\0');
      // A string has the same length prefix as a struct.
      keys.put(table, key, encode(RobotsRecord{fields}).substr(fields.size() < 0x7F ? 1 : 2));
    });
  }

  void expect_readable_but_not_rewritten() {
    EXPECT_EQ(world.titles().size(), 2);
    check_store(*world.read()->snapshot(), {[](const std::string& damage) { ADD_FAILURE() << damage; },
                                            [](const char*, std::uint64_t) {}});
    world.add_page("p0");
    EXPECT_CONTAINS(error_of([&] { world.crawl(); }), "a newer wikicrawl");
  }

  World world;
};

TEST_F(NewerRecords, TheSettings) {
  extend(Table::Values, "crawl");
  expect_readable_but_not_rewritten();
}

TEST_F(NewerRecords, TheCounters) {
  extend(Table::Values, "counters");
  expect_readable_but_not_rewritten();
}

TEST_F(NewerRecords, AUrl) {
  extend(Table::Urls, number_key(world.record("/wiki/p2").id));
  expect_readable_but_not_rewritten();
}

TEST_F(NewerRecords, APage) {
  extend(Table::Pages, number_key(world.record("/wiki/p0").id));
  expect_readable_but_not_rewritten();
}

TEST(NewerStores, AnUnknownEnumeratorIsNoDamage) {
  const std::string error = error_of([] { decode<UrlRecord>("\x04\x07\x01u\x63"); });
  EXPECT_CONTAINS(error, "a newer wikicrawl");
  EXPECT_FALSE(contains(error, "damaged"));
}

}  // namespace
}  // namespace wikicrawl::testing
