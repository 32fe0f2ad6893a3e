#include "frontier/template_changes.h"

#include <map>

#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "frontier/text_requests.h"

namespace wikicrawl {

std::vector<ListingUrl> take_templates(CrawlTransaction& txn, const std::string& origin,
                                       const ListingBatch& batch) {
  const Wiki* wiki = txn.rules.crawl != nullptr ? wiki_at_origin(txn.rules.crawl->wikis, origin) : nullptr;
  const TextApi* api = wiki != nullptr ? engine_of(*wiki).text_api() : nullptr;
  if (api == nullptr) return {};
  const CrawlSettings& settings = txn.rules.crawl->settings;
  if (batch.templates) take_template_list(txn, *wiki, *batch.templates);
  for (const ListedPage& user : batch.template_users) {
    if (const UrlId id = txn.store.find_url(user.url))
      queue_if_rendered_before(txn, txn.store.url(id), user.time);
  }
  std::map<std::string_view, const ListedTemplate*> latest_changes;
  for (const ListedTemplate& change : batch.changed_titles) {
    if (txn.keeps_templates()) take_changed_text(txn, *wiki, change);
    latest_changes[change.title] = &change;
  }
  std::vector<ListingUrl> urls;
  if (txn.store.page_count() == txn.counters.rendering.pages) return urls;
  for (const auto& [title, change] : latest_changes) {
    if (auto url = api->users_url(*wiki, *change, wanted_namespaces(settings.scope, wiki)))
      urls.push_back(std::move(*url));
  }
  return urls;
}

UrlRecord queue_if_rendered_before(CrawlTransaction& txn, const UrlRecord& record, std::int64_t time) {
  if (record.state != UrlState::Stored || record.answered_at > time ||
      is_from_wikitext(txn.store.page_of(record.id).value().source))
    return record;
  const UrlRecord queued = txn.queue.recheck(record);
  UrlRecord after = queued;
  after.has_old_templates = true;
  txn.urls.write(&queued, after);
  return after;
}

}  // namespace wikicrawl
