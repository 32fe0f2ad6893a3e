#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// What `refresh` was asked to do.
struct RefreshOptions {
  std::int64_t unix_time = 0;
  std::optional<double> max_age;
  bool upgrade = false;
};

/// Starts the next listing of one site: the API or the index, else its sitemaps; for --category, the API,
/// else the category's pages. In a refresh it then finds the changes, in the cheapest way there is. It lives
/// for one transaction.
class SitePlanner {
 public:
  /// Plans within one transaction. `reported` holds the failures that this run has logged, so that each is
  /// logged once.
  SitePlanner(CrawlTransaction& txn, const CrawlRecord& crawl, ChangeFeed& feed,
              const std::optional<RefreshOptions>& refresh, StringSet& reported, std::int64_t unix_time);

  void start_what_is_due();

 private:
  [[nodiscard]] bool is_refreshing() const { return feed_.refresh != RefreshStage::Done; }
  [[nodiscard]] bool is_listing() const;
  [[nodiscard]] bool is_revalidating() const;
  [[nodiscard]] std::optional<SourceKind> own_listing() const;
  [[nodiscard]] bool has_compared(SourceKind kind) const;
  [[nodiscard]] bool comparison_is_due(SourceKind kind) const;
  [[nodiscard]] std::vector<ListingUrl> sitemaps() const;
  bool is_usable(SourceKind kind);
  std::optional<SourceKind> best_listing();

  void start(SourceKind kind, bool compares);
  // Each returns whether it started a run.
  bool start_first_listing();
  bool advance_refresh();
  bool request_changes();
  void warn_if_all_are_asked_for();
  void queue_old_pages(const RefreshOptions& refresh);
  void queue_upgrades();
  void queue_readers_of_wanted_articles();
  void recheck(const std::vector<UrlId>& ids);

  CrawlTransaction& txn_;
  const CrawlSettings& settings_;
  ChangeFeed& feed_;
  const std::string& origin_;
  const Wiki* wiki_;
  const std::optional<RefreshOptions>& refresh_;
  StringSet& reported_;
  std::int64_t unix_time_;
};

}  // namespace wikicrawl
