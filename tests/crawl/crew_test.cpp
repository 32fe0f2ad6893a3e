#include "crawl/crew.h"

#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

struct SetClock final : Clock {
  [[nodiscard]] Instant now() const override { return time; }
  [[nodiscard]] std::int64_t unix_time() const override { return 0; }

  Instant time{Seconds(1000)};
};

class SharedStore final : public Store {
 public:
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() const override { return store_->snapshot(); }
  void write(const std::function<void(Transaction&)>& change) override { store_->write(change); }
  [[nodiscard]] std::optional<int> writer() const override { return std::nullopt; }
  [[nodiscard]] std::string index_folder() const override { return store_->index_folder(); }
  [[nodiscard]] std::optional<Instant> shared_time() const override { return clock.now() + Seconds(7777); }

  SetClock clock;

 private:
  TempStore place_;
  std::unique_ptr<Store> store_ = open_store(place_.location(), Access::Create);
};

bool join(Store& store, Crew& crew, const CrawlSettings& settings = {}) {
  bool refresh_is_under_way = false;
  crew.prepare();
  store.write([&](Transaction& transaction) { refresh_is_under_way = crew.join(transaction, settings); });
  return refresh_is_under_way;
}

void commit(Store& store, Crew& crew, std::vector<SiteId> given_back = {}) {
  crew.prepare();
  store.write([&](Transaction& transaction) { crew.take_part(transaction, {{1, 2, 3}, given_back}, true); });
  crew.on_committed();
}

TEST(Crew, ASiteMovesOnlyOnceItIsGivenBack) {
  SharedStore store;
  Crew first(store.clock, store, "a", Seconds(100), Seconds(1));
  Crew second(store.clock, store, "b", Seconds(100), Seconds(1));
  join(store, first);
  commit(store, first);
  join(store, second);
  for (Crew* crew : {&second, &first}) commit(store, *crew);
  EXPECT_TRUE(first.must_plan_again());
  EXPECT_TRUE(first.sites().size() == 3 && first.surplus() == 1 && second.sites().empty());
  commit(store, first, {2});
  commit(store, second);
  EXPECT_TRUE(first.sites() == (std::set<SiteId>{1, 3}) && second.sites() == std::set<SiteId>{2});
  EXPECT_EQ(first.skew(), Seconds(7777));
}

TEST(Crew, AJoinerKeepsTheSettingsAndTheRefreshOfThoseWhoRun) {
  SharedStore store;
  Crew first(store.clock, store, "a", Seconds(100), Seconds(1), true);
  Crew second(store.clock, store, "b", Seconds(100), Seconds(1), true);
  EXPECT_FALSE(join(store, first));
  EXPECT_CONTAINS(error_of([&] { join(store, second, {.concurrency = 1}); }), "other settings");
  EXPECT_TRUE(join(store, second));
}

TEST(Crew, AWorkerStopsSendingBeforeItsSitesAreTakenAndThenCannotCommit) {
  SharedStore store;
  Crew frozen(store.clock, store, "a", Seconds(100), Seconds(1));
  Crew other(store.clock, store, "b", Seconds(100), Seconds(1));
  join(store, frozen);
  commit(store, frozen);
  EXPECT_TRUE(frozen.may_send());
  store.clock.time += Seconds(95);
  join(store, other);
  commit(store, other);
  EXPECT_TRUE(!frozen.may_send() && other.sites().empty());
  store.clock.time += Seconds(6);
  commit(store, other);
  EXPECT_EQ(other.sites().size(), 3);
  EXPECT_THROW(commit(store, frozen), LeaseLost);
}

}  // namespace
}  // namespace wikicrawl::testing
