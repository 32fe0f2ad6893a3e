#pragma once

#include "frontier/crawl_transaction.h"

// Goes over known URLs again, after the rules have changed or on the user's request.
namespace wikicrawl {

/// Applies the rules again to the skipped URLs that `select` picks.
void reconsider(CrawlTransaction& txn, const std::function<bool(const UrlRecord&)>& select);

/// Does what a run with other settings than the last one needs. `crawl` has the new ones.
void apply_new_settings(CrawlTransaction& txn, const CrawlSettings& before, const CrawlRecord& crawl);

/// Makes the known URLs of these sites the crawl's own, when the crawl has gained the sites.
void move_inside(CrawlTransaction& txn, const Strings& sites);

/// Queues the URLs that are Failed, Missing or Gone, with fresh attempts. Returns their number.
std::uint64_t retry(CrawlTransaction& txn, UrlState state);
/// Queues the stored pages that are older than their announced revision.
void retry_behind(CrawlTransaction& txn);
/// Queues the outside pages that could not be fetched, and returns their number.
std::uint64_t retry_unreachable(CrawlTransaction& txn);

}  // namespace wikicrawl
