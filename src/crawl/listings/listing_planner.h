#pragma once

#include <set>

#include "crawl/listings/site_planner.h"
#include "crawl/robots_cache.h"

namespace wikicrawl {

/// Keeps the listings and the refresh of all sites going. It is a value, so that a transaction that is run
/// again can start from a fresh copy.
class ListingPlanner {
 public:
  explicit ListingPlanner(std::optional<RefreshOptions> refresh) : refresh_(refresh) {}

  /// Gives failed and closed listings another try, and begins the refresh if there is to be one.
  void begin_run(CrawlTransaction& txn, const CrawlSettings& before, const CrawlSettings& now,
                 bool refresh_is_under_way, std::int64_t unix_time);

  /// Starts whatever is due for the sites that this process holds. Returns whether there is more to do right
  /// away.
  bool advance(CrawlTransaction& txn, const CrawlRecord& crawl, const RobotsCache& robots,
               const std::set<QueueId>& held, std::int64_t unix_time);

  /// Returns the origins whose refresh waits for a current robots.txt.
  [[nodiscard]] const Strings& awaiting_robots() const { return awaiting_robots_; }

 private:
  /// Gives each site whose start page has responded its ChangeFeed. Returns the origins that still wait.
  Strings register_sites(CrawlTransaction& txn, const CrawlRecord& crawl,
                         const std::set<QueueId>& held) const;

  std::optional<RefreshOptions> refresh_;
  StringSet reported_failures_;
  /// Listing runs that an earlier process began. One that fails is repeated, as its fault may be long over.
  std::set<std::uint64_t> resumed_runs_;
  Strings awaiting_robots_;
};

}  // namespace wikicrawl
