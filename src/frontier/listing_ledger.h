#pragma once

#include <string>
#include <vector>

#include "frontier/ledger.h"

namespace wikicrawl {

/// Each site has a queue of its own for the URLs of listings, so that they and pages can take turns.
constexpr SiteId listing_queue(SiteId site) { return ~site; }

/// The bookkeeping of listings. Their URLs are queued like pages, which makes them resume after a kill,
/// and a pass ends when none of its URLs is left.
class ListingLedger {
 public:
  ListingLedger(Transaction& transaction, Ledger& ledger) : transaction_(transaction), ledger_(ledger) {}

  /// Null if it never ran. Valid until the next source is made.
  SourceRecord* find(const std::string& origin, SourceKind kind);
  SourceRecord& find_or_make(const std::string& origin, SourceKind kind);

  /// Begins a new pass. With `compares`, it also queues the pages that it shows to have changed.
  void start(SourceRecord& source, const std::vector<ListingUrl>& urls, bool compares);
  /// Takes the outcome of a listing's URL.
  void record(const UrlRecord& record, const Outcome& outcome);
  /// Queues a page that is new or has changed, and counts it for the source.
  void sight(const ListedPage& page, SourceRecord& source);

  /// Queues the origin's pages that answered before `time` for a conditional request, oldest first.
  /// With `also_absent`, its redirects and dead links too. An empty origin stands for all outside sites.
  void revalidate(const std::string& origin, std::int64_t time, bool also_absent);

  /// Lines for the log, once the transaction is committed.
  Strings& notes() { return notes_; }

 private:
  void add_url(const ListingUrl& url, SourceRecord& source);
  void end_url(const UrlRecord& record);
  void finish(SourceRecord& source);
  void sweep(const SourceRecord& source);
  [[nodiscard]] std::vector<UrlRecord> records_of(const std::string& origin, UrlState state,
                                                  const std::function<bool(const UrlRecord&)>& select) const;

  Transaction& transaction_;
  Ledger& ledger_;
  Strings notes_;
};

}  // namespace wikicrawl
