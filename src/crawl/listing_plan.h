#pragma once

#include <optional>
#include <set>
#include <string>

#include "crawl/robots_cache.h"
#include "frontier/listing_ledger.h"

namespace wikicrawl {

/// Decides which listing each site runs next: the API, else its sitemaps, else none; for --category, the
/// API, else the category's pages. In a refresh it then has the changes read, by the cheapest way there is.
/// It is a value, so that a transaction that is run again can start from a fresh copy.
class ListingPlan {
 public:
  struct Refresh {
    std::int64_t unix_time = 0;
    std::optional<double> max_age;
    bool upgrade = false;
  };

  explicit ListingPlan(std::optional<Refresh> refresh) : refresh_(refresh) {}

  /// At the start of a run, lets the sources that failed or were closed have another try.
  void reopen(const CrawlSettings& before, const CrawlSettings& now, bool refresh_is_under_way,
              Ledger& ledger) const;
  /// Starts whatever is due. Returns whether it has more to do right away.
  bool advance(const CrawlRecord& crawl, const RobotsCache& robots, Transaction& transaction, Ledger& ledger,
               ListingLedger& listings);

  std::set<SiteId> sites;  ///< Those that this worker has, and so plans for.

  /// The origins whose refresh waits for today's robots.txt.
  [[nodiscard]] const Strings& awaiting_rules() const { return awaiting_rules_; }

 private:
  class Step;

  std::optional<Refresh> refresh_;

  StringSet told_;
  Strings awaiting_rules_;
};

}  // namespace wikicrawl
