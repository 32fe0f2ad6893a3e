#pragma once

#include "model/fetch_result.h"
#include "model/sources.h"

namespace wikicrawl {

class CrawlTransaction;

/// Keeps track of listing runs. Their URLs are queued like pages, so a run resumes after a kill, and it ends
/// when none of its URLs is left.
class ListingState {
 public:
  explicit ListingState(CrawlTransaction& txn) : txn_(txn) {}

  // Both return null if there is none yet.
  PageListing* find_listing(const std::string& origin, SourceKind kind);
  ChangeFeed* find_feed(const std::string& origin);
  // Both create it if needed.
  PageListing& listing(const std::string& origin, SourceKind kind);
  ChangeFeed& feed(const std::string& origin);

  void start(PageListing& listing, const std::vector<ListingUrl>& urls, bool compares);
  void start(ChangeFeed& feed, const std::vector<ListingUrl>& urls);
  /// Applies the last result of one of a run's URLs: a Listed, a Failed or a Rejected.
  void finish_url(const UrlRecord& record, const UrlUpdate& update);

 private:
  template <typename Listing>
  void begin_run(Listing& listing, const std::vector<ListingUrl>& urls, bool compares);
  template <typename Listing>
  void advance_run(Listing& listing, const UrlRecord& record, const UrlUpdate& update);
  void take_batch(PageListing& listing, const ListingBatch& batch);
  void take_batch(ChangeFeed& feed, const ListingBatch& batch);
  /// The wiki's own count, if it is known and of the same pages.
  std::optional<std::uint64_t> count_to_reach(const PageListing& listing);
  void finish_run(PageListing& listing);
  static void finish_run(ChangeFeed& feed);
  void queue_url(const ListingUrl& url, const std::string& origin, ListingRun& run);

  CrawlTransaction& txn_;
};

}  // namespace wikicrawl
