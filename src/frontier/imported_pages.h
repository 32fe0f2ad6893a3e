#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Applies what an imported file says of a URL: a Fetched, a Redirected, a Gone, or a Failed for a page that
/// cannot be read. Returns false, and changes nothing, if the store has something at least as new.
bool import_page(CrawlTransaction& txn, const std::string& url, const FetchResult& result, std::int64_t time);

}  // namespace wikicrawl
