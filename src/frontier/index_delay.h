#pragma once

#include "frontier/crawl_transaction.h"

// DokuWiki marks a page noindex for some days after each edit. It marks a hidden page the same way, for good,
// and only its index tells them apart: that lacks the hidden ones.
namespace wikicrawl {

/// A delayed page is missing, and keeps the text that it had. A hidden one is skipped.
void record_delayed(CrawlTransaction& txn, const UrlRecord& record, const Fetched& fetched,
                    std::int64_t answered_at);

/// For an index that was read to its end: the pages that it lacks were wrongly taken for delayed ones.
void skip_hidden_pages(CrawlTransaction& txn, const PageListing& index);

/// At the start of a run, queues the delayed pages whose delay may be over. A refresh queues them all.
void retry_delayed(CrawlTransaction& txn, bool includes_noindex, std::int64_t unix_time);

}  // namespace wikicrawl
