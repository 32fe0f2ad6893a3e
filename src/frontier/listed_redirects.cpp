#include "frontier/listed_redirects.h"

#include "frontier/listed_pages.h"

namespace wikicrawl {
namespace {

/// Returns the URL's record, or nothing if it is new and is now queued.
std::optional<UrlRecord> find_or_queue_redirect(CrawlTransaction& txn, const ListedPage& page, bool may_add) {
  if (const UrlId id = txn.store.find_url(page.url)) return txn.store.url(id);
  if (may_add && page.may_be_redirect) txn.queue.add_unlinked(page.url, true);
  return std::nullopt;
}

bool is_absent(const UrlRecord& record) {
  return record.state == UrlState::Gone || record.skip == SkipReason::NotImported;
}

}  // namespace

void add_listed_redirect(CrawlTransaction& txn, const ListedPage& redirect, const ListingRun& run) {
  const std::optional<UrlRecord> record = find_or_queue_redirect(txn, redirect, true);
  if (!record || !redirect.may_be_redirect) return;
  const bool has_changed =
      record->revision != 0 ? record->revision != redirect.revision : record->answered_at <= redirect.touched;
  if (is_absent(*record) || (record->state == UrlState::Redirect && has_changed)) {
    txn.queue.requeue(*record);
  } else if (record->state == UrlState::Redirect) {
    UrlRecord after = *record;
    after.listed_in_run = run.number;
    txn.urls.write(&*record, after);
  }
}

void add_changed_redirect(CrawlTransaction& txn, const ListedPage& change, const ChangeFeed& feed) {
  const std::optional<UrlRecord> record = find_or_queue_redirect(txn, change, !feed.known_pages_only);
  if (!record || change.exists) return;
  if (record->state != UrlState::Redirect && (!is_absent(*record) || !change.may_be_redirect)) return;
  const bool is_newer = change.revision != 0 && record->revision != 0
                            ? change.revision > record->revision
                            : record->answered_at <= change.time + kLagSeconds;
  if (is_newer) txn.queue.requeue(*record);
}

void review_unlisted_redirects(CrawlTransaction& txn, const PageListing& listing) {
  txn.store.for_each_in_state(UrlState::Redirect, [&](const UrlRecord& record) {
    if (record.listed_in_run != listing.run.number && record.answered_at <= listing.run.began_at &&
        record.url.starts_with(listing.origin + "/"))
      txn.queue.requeue(record);
  });
}

}  // namespace wikicrawl
