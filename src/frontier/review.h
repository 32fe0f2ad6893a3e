#pragma once

#include "frontier/crawl_transaction.h"

// Goes over known URLs again, after the rules have changed or on the user's request.
namespace wikicrawl {

/// Applies the rules again to the skipped URLs that `select` picks.
void reconsider(CrawlTransaction& txn, const std::function<bool(const UrlRecord&)>& select);

/// Does what a run with other settings than the last one needs. `crawl` has the new ones.
void apply_new_settings(CrawlTransaction& txn, const CrawlSettings& before, const CrawlRecord& crawl);

/// For when the crawl has gained a site: its URLs that were known as outside ones become the crawl's own.
void move_inside(CrawlTransaction& txn, const Strings& sites);

/// Queues the URLs that are Failed, Missing or Gone, with fresh attempts. Returns their number.
std::uint64_t retry(CrawlTransaction& txn, UrlState state);
/// The same for the stored pages that are older than their announced revision.
void retry_behind(CrawlTransaction& txn);
/// The same for the outside pages that could not be fetched.
std::uint64_t retry_unreachable(CrawlTransaction& txn);

}  // namespace wikicrawl
