#pragma once

#include "base/log.h"
#include "frontier/ledger.h"

namespace wikicrawl {

/// A line for the log, to be written once the transaction is committed.
struct LogLine {
  log::Level level = log::Level::Info;
  std::string text;
};

/// Keeps track of listing runs. Their URLs are queued like pages, so a run resumes after a kill, and it ends
/// when none of its URLs is left.
class ListingState {
 public:
  ListingState(Transaction& transaction, Ledger& ledger) : transaction_(transaction), ledger_(ledger) {}

  // Both return null if there is none yet.
  PageListing* find_listing(const std::string& origin, SourceKind kind);
  ChangeFeed* find_feed(const std::string& origin);
  // Both create it if needed.
  PageListing& listing(const std::string& origin, SourceKind kind);
  ChangeFeed& feed(const std::string& origin);

  void start(PageListing& listing, const std::vector<ListingUrl>& urls, bool compares);
  void start(ChangeFeed& feed, const std::vector<ListingUrl>& urls);
  /// Applies the result of one of a run's URLs.
  void record(const UrlRecord& record, const Outcome& outcome);

  std::vector<LogLine> log_lines;

 private:
  template <typename Listing>
  void begin_run(Listing& listing, const std::vector<ListingUrl>& urls, bool compares);
  template <typename Listing>
  void advance_run(Listing& listing, const UrlRecord& record, const Outcome& outcome);
  void take_batch(PageListing& listing, const ListingBatch& batch);
  void take_batch(ChangeFeed& feed, const ListingBatch& batch);
  void finish_run(PageListing& listing);
  static void finish_run(ChangeFeed& feed);
  void queue_url(const ListingUrl& url, const std::string& origin, ListingRun& run);
  void mark_read(const UrlRecord& record);
  Sources& sources() { return ledger_.counters().sources; }

  Transaction& transaction_;
  Ledger& ledger_;
};

}  // namespace wikicrawl
