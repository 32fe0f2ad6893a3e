#include "fleet/lease_coordinator.h"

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

bool join(Store& store, LeaseCoordinator& worker, const CrawlSettings& settings = {}) {
  bool refresh_is_under_way = false;
  worker.prepare();
  store.write([&](Transaction& transaction) { refresh_is_under_way = worker.join(transaction, settings); });
  return refresh_is_under_way;
}

void commit(Store& store, LeaseCoordinator& worker, std::vector<RateGroupId> released = {}) {
  worker.prepare();
  store.write([&](Transaction& transaction) {
    worker.assign(transaction, {.own_groups = {1, 2, 3},
                                .released = released,
                                .has_new_sites = true,
                                .find_queued = [](const Snapshot&) { return RateGroupIds{}; }});
  });
  worker.on_committed();
}

TEST(LeaseCoordinator, ASiteMovesOnlyOnceItIsGivenBack) {
  SharedStore store;
  LeaseCoordinator first(store.clock, store, {"a", Seconds(100), Seconds(1)});
  LeaseCoordinator second(store.clock, store, {"b", Seconds(100), Seconds(1)});
  join(store, first);
  commit(store, first);
  join(store, second);
  for (LeaseCoordinator* worker : {&second, &first}) commit(store, *worker);
  EXPECT_TRUE(first.assignment().worker_has_joined);
  EXPECT_TRUE(first.assignment().groups.size() == 3 && first.assignment().surplus == 1 &&
              second.assignment().groups.empty());
  commit(store, first, {2});
  commit(store, second);
  EXPECT_TRUE(first.assignment().groups == (std::set<RateGroupId>{1, 3}) &&
              second.assignment().groups == std::set<RateGroupId>{2});
  EXPECT_EQ(first.clock_offset(), Seconds(7777));
}

TEST(LeaseCoordinator, AJoinerKeepsTheSettingsAndTheRefreshOfThoseWhoRun) {
  SharedStore store;
  LeaseCoordinator first(store.clock, store, {"a", Seconds(100), Seconds(1), true});
  LeaseCoordinator second(store.clock, store, {"b", Seconds(100), Seconds(1), true});
  EXPECT_FALSE(join(store, first));
  EXPECT_CONTAINS(error_of([&] { join(store, second, {.concurrency = 1}); }), "other settings");
  EXPECT_TRUE(join(store, second));
}

TEST(LeaseCoordinator, AWorkerStopsSendingBeforeItsSitesAreTakenAndThenCannotCommit) {
  SharedStore store;
  LeaseCoordinator frozen(store.clock, store, {"a", Seconds(100), Seconds(1)});
  LeaseCoordinator other(store.clock, store, {"b", Seconds(100), Seconds(1)});
  join(store, frozen);
  commit(store, frozen);
  EXPECT_TRUE(frozen.may_send());
  store.clock.time += Seconds(95);
  join(store, other);
  commit(store, other);
  EXPECT_TRUE(!frozen.may_send() && other.assignment().groups.empty());
  store.clock.time += Seconds(6);
  commit(store, other);
  EXPECT_EQ(other.assignment().groups.size(), 3);
  EXPECT_THROW(commit(store, frozen), LeaseLost);
}

}  // namespace
}  // namespace wikicrawl::testing
