#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Ends a series (see url/series.h) that has long brought nothing new, or is too long, by skipping the pages
/// that this one leads on to. Call it once the page's links are discovered. --prefer exempts a URL.
void limit_series(CrawlTransaction& txn, UrlId page, const Fetched& fetched);

}  // namespace wikicrawl
