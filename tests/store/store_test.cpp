#include "store/store.h"

#include <random>

#include "corpus/duplicates.h"
#include "store/record_format.h"
#include "store/schema.h"
#include "support/check.h"
#include "support/files.h"

namespace wikicrawl::testing {
namespace {

void put_page(Transaction& transaction, UrlId id, const std::string& url, const std::string& text) {
  Article article;
  article.page.url = url;
  article.page.text = text;
  transaction.put_url(nullptr, {id, url, UrlState::Stored});
  transaction.put_page(nullptr, {id}, pack_page(article, 1));
}

class StoreTest : public ::testing::Test {
 protected:
  TempStore place;
  std::unique_ptr<Store> store = open_store(place.location(), Access::Create);
};

TEST_F(StoreTest, AFailedChangeLeavesNothing) {
  const auto change = [](Transaction& transaction) {
    put_page(transaction, 1, "http://w.test/a", "text");
    throw Error("stop");
  };
  EXPECT_EQ(error_of([&] { store->write(change); }), "stop");
  EXPECT_EQ(store->snapshot()->page_count(), 0);
  EXPECT_EQ(store->snapshot()->find_url("http://w.test/a"), 0);
}

TEST_F(StoreTest, ASnapshotDoesNotSeeLaterWrites) {
  const auto before = open_store(place.location(), Access::Read)->snapshot();
  store->write([](Transaction& transaction) { put_page(transaction, 1, "http://w.test/a", "text"); });
  EXPECT_EQ(before->page_count(), 0);
  EXPECT_EQ(store->snapshot()->page_count(), 1);
}

TEST_F(StoreTest, GrowsWithoutASizeSetting) {
  const std::string large(40 << 20, 'x');
  store->write([&](Transaction& transaction) { transaction.put_value("large", large); });
  EXPECT_EQ(store->snapshot()->value("large").size(), large.size());
}

TEST_F(StoreTest, LongUrlsThatDifferAtTheEndAreTwoPages) {
  const std::string stem = "http://w.test/" + std::string(900, 'a');
  store->write([&](Transaction& transaction) {
    put_page(transaction, 1, stem + "1", "one");
    put_page(transaction, 2, stem + "2", "two");
  });
  EXPECT_EQ(store->snapshot()->page(stem + "2").value().id, 2);
  EXPECT_EQ(store->snapshot()->page_count(), 2);
}

TEST_F(StoreTest, TheShortestUrlStandsForATextWhicheverCameFirst) {
  store->write([](Transaction& transaction) {
    put_page(transaction, 1, "http://w.test/a-copy", "same");
    put_page(transaction, 2, "http://w.test/z", "same");
  });
  const Duplicates duplicates(*store->snapshot());
  EXPECT_EQ(duplicates.original_of(1), "http://w.test/z");
  EXPECT_EQ(duplicates.original_of(2), std::nullopt);
}

TEST_F(StoreTest, QueuesAreApartAndInOrder) {
  store->write([](Transaction& transaction) {
    for (UrlId id = 1; id <= 300; ++id)
      transaction.put_url(nullptr, {.id = id,
                                    .url = std::to_string(id),
                                    .queue = id % 3 == 0 ? UINT64_MAX : id % 3,
                                    .sequence = 1000 - id});
    EXPECT_EQ(transaction.first_queued(1, [](UrlId id) { return id > 10; }), 10);
  });
  using Heads = std::vector<std::pair<QueueId, UrlId>>;
  EXPECT_EQ(store->snapshot()->queue_heads(), (Heads{{1, 298}, {2, 299}, {UINT64_MAX, 300}}));
  EXPECT_EQ(store->snapshot()->urls_in_state(UrlState::Queued).size(), 300);
}

TEST_F(StoreTest, AChangeReplacesTheEarlierOneOfItsUrl) {
  for (const UrlId change : {1, 2, 3})
    store->write([&](Transaction& transaction) { transaction.put_change(change, change % 2); });
  std::vector<std::uint64_t> changes;
  store->snapshot()->for_each_change(
      0, [&](std::uint64_t change, UrlId) { return changes.emplace_back(change) > 0; });
  EXPECT_EQ(changes, (std::vector<std::uint64_t>{2, 3}));
}

TEST_F(StoreTest, ASecondWriterIsRefused) {
  EXPECT_CONTAINS(error_of([&] { open_store(place.location(), Access::Write); }), "is in use by");
  EXPECT_TRUE(open_store(place.location(), Access::Read)->writer());
  store.reset();
  for (int tries = 0; tries < 1000 && open_store(place.location(), Access::Read)->writer();)
    ++tries;  // A server takes a moment.
  EXPECT_EQ(open_store(place.location(), Access::Read)->writer(), std::nullopt);
}

TEST_F(StoreTest, ANewerFormatIsRefused) {
  store->write(
      [](Transaction& transaction) { transaction.put_value("format", std::to_string(kStoreFormat + 1)); });
  store.reset();
  for (const Access access : {Access::Read, Access::Create}) {
    EXPECT_CONTAINS(error_of([&] { open_store(place.location(), access); }), "a newer wikicrawl");
  }
}

TEST(RecordFormat, KeepsItsBytes) {
  const auto record =
      decode<UrlRecord>(std::string("\x13\xAC\x02\x01u\x04\x02\0\0\0\0\0\0\0\0\0\0\0\x01r", 20));
  EXPECT_TRUE(record.id == 300 && record.url == "u" && record.state == UrlState::Gone &&
              record.depth.value == 2);
  EXPECT_EQ(decode<UrlRecord>(encode(record)).reason, "r");
}

TEST(RecordFormat, FieldsThatAnOlderRecordLacksKeepTheirDefaults) {
  const auto record = decode<UrlRecord>("\x03\x07\x01u");
  EXPECT_TRUE(record.id == 7 && record.url == "u" && record.state == UrlState::Queued);
}

TEST(RecordFormat, DamageIsAnErrorAndNoCrash) {
  CrawlRecord crawl;
  crawl.start_urls = {"http://w.test/a", "http://w.test/b"};
  std::mt19937 random(1);
  int errors = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = encode(crawl);
    bytes[random() % bytes.size()] = static_cast<char>(random());
    errors += contains(error_of([&] { decode<CrawlRecord>(bytes); }), "damaged") ? 1 : 0;
  }
  EXPECT_GT(errors, 0);
}

}  // namespace
}  // namespace wikicrawl::testing
