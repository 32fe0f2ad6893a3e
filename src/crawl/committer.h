#pragma once

#include "crawl/listings/listing_planner.h"
#include "crawl/listings/titles_file.h"
#include "crawl/open_groups.h"

namespace wikicrawl {

/// The only part of the crawl loop that writes to the store.
class Committer {
 public:
  Committer(const CrawlDependencies& world, CrawlState& state, OpenGroups& groups,
            std::optional<RefreshOptions> refresh);
  Committer(const Committer&) = delete;
  Committer& operator=(const Committer&) = delete;

  /// Joins the coordinator, and commits the run's settings, its start URLs and any titles.
  void begin_run(const std::optional<TitleList>& titles);

  /// Writes the pending batch, the listings' next steps, the pacers and the lease in one transaction.
  /// Returns the number of pages stored.
  std::uint64_t commit(bool is_last);

 private:
  /// `change` may be run again, so it must have no other effect that matters.
  void write(const std::function<void(CrawlTransaction&)>& change);
  /// Returns whether the planner has something new to look at.
  bool write_batch(CrawlTransaction& txn, const std::set<QueueId>& own_queues) const;

  const CrawlDependencies& world_;
  CrawlState& state_;
  OpenGroups& groups_;
  SeenUrls seen_;
  FrontierRules rules_;
  ListingPlanner planner_;
  bool has_advised_ = false;
};

}  // namespace wikicrawl
