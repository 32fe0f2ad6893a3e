#pragma once

#include "frontier/crawl_transaction.h"

namespace wikicrawl {

// A text request fetches the wikitext of a page for templates to read, and keeps it as a raw page. It is a
// URL of its own, so it is queued, retried and accounted for as an article is.

/// Notes that a rendering has read the page. A crawl with an open API will fetch it, and keep it current.
void want_text(CrawlTransaction& txn, const std::string& url);

/// Queues the origin's wanted texts.
void queue_wanted_texts(CrawlTransaction& txn, const std::string& origin);

/// Queues the templates of a list that are new or have changed, and notes all of them as seen. `is_update`
/// says that the store had all templates before.
void take_template_list(CrawlTransaction& txn, const Wiki& wiki, const std::vector<ListedTemplate>& templates,
                        bool is_update);

/// Queues the page if templates may read it, and the change is newer than what is stored.
void take_changed_text(CrawlTransaction& txn, const Wiki& wiki, const ListedTemplate& change);

/// Forgets which templates the last list named. Call it before the first batch of a list of all pages.
void forget_template_list(CrawlTransaction& txn, const std::string& origin);

/// Queues the raw pages that a whole list has not named: deleted templates, and the pages of namespaces that
/// are not listed.
void review_unlisted_texts(CrawlTransaction& txn, const Wiki& wiki);

/// Stores the response to a text request.
void record_text(CrawlTransaction& txn, const UrlRecord& before, const PackedRawPage& page,
                 std::int64_t answered_at);

}  // namespace wikicrawl
