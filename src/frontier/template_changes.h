#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// Whether the store renders pages itself, and so keeps the wiki's templates current.
inline bool keeps_templates(const CrawlSettings& settings, const Counters& counters) {
  return settings.fetches_wikitext || counters.rendering.has_templates;
}

/// Takes what a batch says of templates. Returns the requests that follow from it: for the text of new and
/// changed ones, and for the fetched pages that use them.
std::vector<ListingUrl> take_templates(CrawlTransaction& txn, const std::string& origin,
                                       const ListingBatch& batch);

/// Queues a page that its wiki has rendered before `time`, behind the edited ones. Returns its record.
UrlRecord queue_if_rendered_before(CrawlTransaction& txn, const UrlRecord& record, std::int64_t time);

/// Outdates the renderings that may have read the article.
void note_article_change(CrawlTransaction& txn, const UrlRecord& record, const FetchResult& result);

}  // namespace wikicrawl
