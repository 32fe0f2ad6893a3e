#pragma once

#include "frontier/scope.h"
#include "frontier/seen_urls.h"
#include "frontier/url_table.h"

namespace wikicrawl {

struct FrontierRules {
  std::function<Decision(const Url& url, Depth depth)> judge;
  std::uint32_t max_attempts = 1;
  const CrawlRecord* crawl = nullptr;  ///< Set during a crawl.
  SeenUrls* seen = nullptr;            ///< Optional. Its owner clears it when a transaction is not committed.
};

/// How a URL was found.
struct Discovery {
  Depth depth;
  UrlId referrer = 0;
  bool expects_wiki = false;
  std::uint32_t hops = 0;  ///< Redirects in a row.
};

/// Adds URLs, and decides their depth and their place in the queue. The depths that it arrives at do not
/// depend on the order of discovery.
class UrlQueue {
 public:
  UrlQueue(Transaction& store, Counters& counters, UrlTable& urls, const FrontierRules& rules)
      : store_(store), counters_(counters), urls_(urls), rules_(rules) {}

  /// Queues or skips a new URL, or lowers the depth of a known one. Returns 0 if it is on another site.
  UrlId discover(const std::string& url, const Discovery& how);
  /// Does nothing if the URL is already that close to a start URL.
  void lower_depth(UrlId id, Depth depth, UrlId referrer);
  /// Saves round trips to a server before many calls of discover().
  void prefetch(const Strings& urls, Depth depth) const;
  /// For a page that a listing names. Returns 0 if the crawl has no use for it.
  UrlId add_unlinked(const std::string& url, bool expects_wiki);
  /// Also queues a start URL again that led to nothing before.
  void add_start(const std::string& url);

  // A stored page stays in the corpus while it is queued. Both return the new record.
  UrlRecord requeue(const UrlRecord& before);
  /// Queues it behind all else, for a conditional request.
  UrlRecord recheck(const UrlRecord& before);
  /// Moves a queued URL behind the others of its depth.
  void put_back(const UrlRecord& before, UrlRecord after);

  [[nodiscard]] Decision judge(const UrlRecord& record) const;
  /// Makes `record` queued or skipped, without writing it.
  void apply(const Decision& decision, UrlRecord& record);

 private:
  UrlId look_up_or_add(const std::string& url, const Discovery& how);
  void reset_to_queued(UrlRecord& record);

  Transaction& store_;
  Counters& counters_;
  UrlTable& urls_;
  const FrontierRules& rules_;
};

}  // namespace wikicrawl
