#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

// Templates read articles through redirects, so a store that renders pages keeps its redirects current too.

/// Queues a redirect that a list of all of them names, if it is new or has changed.
void add_listed_redirect(CrawlTransaction& txn, const ListedPage& redirect, const ListingRun& run);

/// Queues the page if the change may have made, retargeted or deleted a redirect.
void add_changed_redirect(CrawlTransaction& txn, const ListedPage& change, const ChangeFeed& feed);

/// Queues the redirects that a whole list has not named.
void review_unlisted_redirects(CrawlTransaction& txn, const PageListing& listing);

}  // namespace wikicrawl
