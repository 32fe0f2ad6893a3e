#pragma once

#include <set>

#include "crawl/pending_batch.h"
#include "crawl/tasks/task.h"
#include "store/store.h"

namespace wikicrawl {

using RateGroupIds = std::set<RateGroupId>;

/// What a process tells its coordinator at each commit.
struct WorkReport {
  RateGroupIds own_groups;  ///< Those with one of the crawl's own sites, whoever holds them.
  std::vector<RateGroupId> released;
  std::vector<FleetRecord::Finished> finished;  ///< Released for lack of work, or because they refuse.
  ActivityRecord activity;
  bool has_new_sites = false;
  bool may_have_new_outside_hosts = false;
  bool is_last = false;
  /// The groups that have queued URLs. It reads the head of every queue, so it is called only when needed.
  std::function<RateGroupIds(const Snapshot&)> find_queued;
};

struct Assignment {
  RateGroupIds groups;
  std::size_t surplus = 0;         ///< How many of them to release, for an even spread.
  bool fleet_has_work = false;     ///< So the run goes on, even if this process has none.
  bool worker_has_joined = false;  ///< Since the commit before. It may have begun a refresh.
  Strings refusals;                ///< Of released groups.
};

/// Decides which rate groups a process crawls. The defaults are for a process that has the store to itself.
/// Whatever takes a Transaction may be run again, as a transaction may.
class Coordinator {
 public:
  virtual ~Coordinator() = default;

  /// Is called before each transaction.
  virtual void prepare() {}
  /// Adds to `crawl` what other workers have learnt. It comes first in each transaction.
  virtual void merge_crawl(const Snapshot& /*store*/, CrawlRecord& /*crawl*/) {}
  /// Joins the other workers, in a run's first transaction. Returns whether the refresh that it was asked for
  /// is already under way.
  virtual bool join(Transaction& /*store*/, const CrawlSettings& /*settings*/) { return false; }
  /// Takes and releases rate groups, in each later transaction.
  virtual void assign(Transaction& store, const WorkReport& report) = 0;
  /// Is called after that transaction is committed.
  virtual void on_committed() = 0;
  [[nodiscard]] virtual const Assignment& assignment() const = 0;

  /// Returns when a commit is due even if there is nothing to write.
  [[nodiscard]] virtual Instant next_heartbeat() const { return Instant::max(); }
  /// Returns whether to release a group with one of the crawl's own sites when it has nothing to do.
  [[nodiscard]] virtual bool releases_own_groups() const { return false; }

  /// Returns what to add to this process's time to get the store's.
  [[nodiscard]] virtual Seconds clock_offset() const { return Seconds(0); }
  /// Adjusts a group's saved pacer for what its last holder may have done since.
  virtual void take_over(RateGroupId /*group*/, PacerState& /*pacer*/, std::size_t /*most_uncommitted*/) {}
  /// Saves a change of the group's pacer that must outlast a lost commit.
  virtual void on_slowed(RateGroupId /*group*/, const PacerState& /*pacer*/) {}

  /// Returns false if another worker may hold this process's groups by now.
  [[nodiscard]] virtual bool may_send() const { return true; }
  /// Returns whether the page has killed so many workers that it is given up.
  [[nodiscard]] virtual bool is_poison(const UrlRecord& /*page*/, std::uint32_t /*max_attempts*/) const {
    return false;
  }
  /// Makes the last check before a page is requested. If it returns true, the request starts.
  virtual bool admit(const PageTask& /*task*/, RateGroupId /*group*/, PendingBatch& /*batch*/) {
    return true;
  }
  virtual void on_finished(const PageTask& /*task*/, PendingBatch& /*batch*/) {}
};

/// Removes from `wanted` the outside groups that would take `held` over its limit. They wait in the store.
void limit_outside_groups(RateGroupIds& wanted, const RateGroupIds& own, const RateGroupIds& held,
                          std::size_t workers);

}  // namespace wikicrawl
