#include "rendering/reextract.h"

#include <gtest/gtest.h>

#include "extract/version.h"
#include "frontier/crawl_transaction.h"
#include "store/record_format.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

class Reextract : public ::testing::Test {
 protected:
  Reextract() {
    world.add_star(200);
    world.crawl();
  }

  /// Replaces the page by what `change` makes of it.
  void rewrite(const std::string& path, const std::function<void(PackedPage&)>& change) {
    const UrlRecord record = world.record(path);
    open_store(world.options.store, Access::Write)->write([&](Transaction& store) {
      PackedPage page{store.page_of(record.id).value(), store.page_part(record.id, PagePart::Text), "",
                      store.page_part(record.id, PagePart::Original)};
      change(page);
      const FrontierRules rules;
      CrawlTransaction txn(store, rules);
      txn.pages.put(record, page);
      txn.save();
    });
  }

  ReextractProgress run() {
    return reextract(
        *open_store(world.options.store, Access::Write), [] { return false; },
        [](const ReextractProgress&) {});
  }

  World world;
};

TEST_F(Reextract, GoesOnPastADamagedOriginal) {
  const Strings corpus = world.corpus();
  rewrite("/wiki/p3", [](PackedPage& page) { page.original.back() ^= 1; });
  rewrite("/wiki/p199", [](PackedPage& page) { page.text.back() ^= 1; });
  const ReextractProgress result = run();
  EXPECT_TRUE(result.finished);
  EXPECT_EQ(result.damaged, 1);
  EXPECT_EQ(result.changed, 1);
  EXPECT_EQ(world.corpus(), corpus);
}

TEST_F(Reextract, GivesTheIndexesNoUnchangedPage) {
  rewrite("/wiki/p3", [](PackedPage& page) { page.head.extractor_version = kExtractorVersion - 1; });
  const Status before = world.status();
  EXPECT_EQ(before.outdated_pages, 1);
  EXPECT_EQ(run().changed, 0);
  EXPECT_EQ(world.status().outdated_pages, 0);
  EXPECT_EQ(world.status().counters.last_change, before.counters.last_change);
}

TEST_F(Reextract, GoesOnWhereItWasStopped) {
  std::atomic<int> turns = 0;
  const ReextractProgress first = reextract(
      *open_store(world.options.store, Access::Write), [&] { return ++turns > 50; },
      [](const ReextractProgress&) {});
  ASSERT_TRUE(!first.finished && first.done > 0);
  // A run that started over would meet this.
  rewrite("/wiki/start", [](PackedPage& page) { page.original.back() ^= 1; });
  const ReextractProgress second = run();
  EXPECT_TRUE(second.finished && second.done == second.total);
  EXPECT_EQ(second.damaged, 0);
}

TEST_F(Reextract, LeavesANewerExtractorsPagesAlone) {
  rewrite("/wiki/p3", [](PackedPage& page) {
    page.head.extractor_version = kExtractorVersion + 1;
    page.head.title = "a better title";
  });
  run();
  EXPECT_TRUE(has(world.titles(), "a better title"));
}

}  // namespace
}  // namespace wikicrawl::testing
