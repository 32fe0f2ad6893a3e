#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

// --min-edit-age holds back a change until it has stood for a while, so that vandalism which is reverted
// never enters the store. Until then the store keeps what it has. The first copy of a page that the wiki
// already had is never held back, as there is nothing to keep in its place.

/// Notes on a queued URL when its page has changed. `revision` is 0 if unknown. Returns the new record.
UrlRecord note_pending_change(CrawlTransaction& txn, const UrlRecord& before, std::int64_t time,
                              std::int64_t revision, bool is_new_page);

/// Notes that an administrator has deleted the page, which takes effect at once.
void note_deletion(CrawlTransaction& txn, const UrlRecord& before, std::int64_t time);

/// Returns whether the change that the record knows of is still too new at `now`.
bool is_too_new(const UrlRecord& record, const CrawlSettings& settings, std::int64_t now);

/// Returns the time of the site when its current refresh began to list, or 0.
std::int64_t time_of_listing(const Sources& sources, std::string_view url);

/// Marks the URL as Held if the result is a change that is too new. Returns whether it did.
bool hold_back(CrawlTransaction& txn, const UrlRecord& before, const FetchResult& result,
               std::int64_t answered_at);

/// Queues the held URLs, so that they are judged again.
void queue_held_changes(CrawlTransaction& txn);

}  // namespace wikicrawl
