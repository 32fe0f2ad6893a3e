#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Takes what a batch says of templates. Returns the requests for the fetched pages that use changed ones.
/// `now` is the time of its response.
std::vector<ListingUrl> take_templates(CrawlTransaction& txn, const std::string& origin,
                                       const ListingBatch& batch, std::int64_t now);

/// Queues a page that its wiki has rendered before `time`, behind the edited ones. Returns its record.
UrlRecord queue_if_rendered_before(CrawlTransaction& txn, const UrlRecord& record, std::int64_t time);

/// Returns the requests that ask whether the wiki has renewed its stale pages by now.
std::vector<ListingUrl> renewal_urls(CrawlTransaction& txn, const Wiki& wiki);

}  // namespace wikicrawl
