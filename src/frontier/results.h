#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Applies what became of a URL, be it a page's or a listing's. A result for a URL that is no longer queued
/// changes nothing. The corpus that results lead to does not depend on their order.
void record_result(CrawlTransaction& txn, const UrlUpdate& update);

}  // namespace wikicrawl
