#pragma once

#include "frontier/crawl_transaction.h"

// What it means for a page that a source names it, or fails to.
namespace wikicrawl {

/// For this long after a change, a cache or a replica may still serve the old state.
inline constexpr std::int64_t kLagSeconds = 60;

/// Returns whether the store has had the whole wiki before this run, so that a page which it lacks is new on
/// the wiki.
bool has_earlier_copy(const CrawlTransaction& txn, const PageListing& listing);

/// Queues the page if it is new or, in a run that compares, has changed. Counts it for the run.
void add_listed_page(CrawlTransaction& txn, const ListedPage& page, PageListing& listing);
/// Queues the page if the change is newer than what is stored.
void add_changed_page(CrawlTransaction& txn, const ListedPage& page, const ChangeFeed& feed);
/// Queues a page of --titles if it is new. False if the crawl has no use for it.
bool add_titled_page(CrawlTransaction& txn, const ListedPage& page, bool is_whole_wiki);

/// Drops the pages that have left a --category, and revalidates other stored pages that the run did not name.
/// Call it at the end of a run.
void review_unlisted_pages(CrawlTransaction& txn, const PageListing& listing);

/// Queues a conditional request for each of the origin's pages that last responded before `time`, oldest
/// first. `with_absent` adds its redirects and dead links. An empty origin means all outside hosts.
void revalidate(CrawlTransaction& txn, const std::string& origin, std::int64_t time, bool with_absent);

}  // namespace wikicrawl
