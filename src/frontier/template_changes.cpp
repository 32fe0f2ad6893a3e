#include "frontier/template_changes.h"

#include <map>

#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

void store_texts(CrawlTransaction& txn, const Wiki& wiki, const std::vector<ApiPage>& texts) {
  for (const ApiPage& text : texts) {
    if (text.state == ApiPage::State::Given)
      txn.render_inputs.put(pack_raw_page(wiki, text.namespace_id, text.page), true);
    if (text.state == ApiPage::State::Missing)
      txn.render_inputs.put(raw_page_place(wiki, text.namespace_id, text.page.title), true);
    txn.render_inputs.note_edit(text.page.time);
  }
}

bool needs_text(const CrawlTransaction& txn, const Wiki& wiki, const ListedTemplate& listed) {
  const auto stored = txn.render_inputs.revision_of(raw_page_place(wiki, listed.namespace_id, listed.title));
  // A change list also names older revisions, and a log's entry names none.
  return listed.revision == 0 || (listed.time != 0 ? stored < listed.revision : stored != listed.revision);
}

}  // namespace

std::vector<ListingUrl> take_templates(CrawlTransaction& txn, const std::string& origin,
                                       const ListingBatch& batch) {
  const Wiki* wiki = txn.rules.crawl != nullptr ? wiki_at_origin(txn.rules.crawl->wikis, origin) : nullptr;
  const TextApi* api = wiki != nullptr ? engine_of(*wiki).text_api() : nullptr;
  if (api == nullptr) return {};
  const CrawlSettings& settings = txn.rules.crawl->settings;
  store_texts(txn, *wiki, batch.texts);
  for (const ListedPage& user : batch.template_users) {
    if (const UrlId id = txn.store.find_url(user.url))
      queue_if_rendered_before(txn, txn.store.url(id), user.time);
  }
  if (settings.fetches_wikitext && settings.categories.empty()) {
    for (const std::string& url : batch.redirects) txn.queue.add_unlinked(url, true);
  }

  Strings titles;
  std::map<std::string_view, const ListedTemplate*> latest_changes;
  for (const ListedTemplate& listed : batch.templates) {
    if (keeps_templates(settings, txn.counters) && needs_text(txn, *wiki, listed))
      titles.push_back(listed.title);
    if (listed.time != 0) latest_changes[listed.title] = &listed;
  }
  std::vector<ListingUrl> urls = api->template_text_urls(*wiki, without_repeats(std::move(titles)));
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

void note_article_change(CrawlTransaction& txn, const UrlRecord& record, const FetchResult& result) {
  const auto* fetched = std::get_if<Fetched>(&result);
  if (txn.rules.crawl == nullptr || !keeps_templates(txn.rules.crawl->settings, txn.counters) ||
      (fetched == nullptr && !std::holds_alternative<Redirected>(result) &&
       !std::holds_alternative<Gone>(result)))
    return;
  if (const auto match = find_wiki(txn.rules.crawl->wikis, require_url(record.url)))
    txn.render_inputs.note_change(RenderInputs::Anything, hash_of_page(0, match->address.title));
  if (fetched != nullptr && fetched->raw) txn.render_inputs.put(*fetched->raw, true);
  if (const PackedPage* page = fetched != nullptr ? fetched->page() : nullptr;
      page != nullptr && page->head.source == Provenance::Wikitext)
    txn.render_inputs.note_edit(page->head.fetched_at.value_or(0));
}

}  // namespace wikicrawl
