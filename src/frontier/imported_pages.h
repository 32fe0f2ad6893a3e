#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Applies what an imported file says of a URL: a Fetched, a Redirected, a Gone, or a Failed for a page that
/// cannot be read. Returns false, and changes nothing, if the store has something at least as new. The file
/// overrules what the store learnt up to `dump_time`, as a wiki can restore a page or go back to a revision.
bool import_page(CrawlTransaction& txn, const std::string& url, const FetchResult& result, std::int64_t time,
                 std::int64_t dump_time = 0);

/// Removes a page that a newer whole dump lacks.
void remove_imported_page(CrawlTransaction& txn, const UrlRecord& before, std::int64_t dump_time);

}  // namespace wikicrawl
