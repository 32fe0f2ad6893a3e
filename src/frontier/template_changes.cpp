#include "frontier/template_changes.h"

#include <map>

#include "engines/mediawiki/titles.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "frontier/edit_age.h"
#include "frontier/text_requests.h"
#include "model/accounting.h"
#include "model/raw_page_key.h"

namespace wikicrawl {

namespace {

/// A wiki's cache of rendered pages expires by then, even if its job queue never renews them.
constexpr std::int64_t kLongestRenewal = 30 * 86400;

/// Handles a page that includes a changed template. A job queue renews the pages of a changed template, and
/// until then the wiki serves them as before. So a page is only marked as stale until its `touched` time
/// shows the renewal, and is queued then.
void take_template_user(CrawlTransaction& txn, const ListedPage& user, std::int64_t now, bool may_add) {
  UrlId id = txn.store.find_url(user.url);
  const bool is_new_page = id == 0;
  if (id == 0 && may_add && user.exists && user.time != 0) id = txn.queue.add_unlinked(user.url, true);
  if (id == 0) return;
  const UrlRecord before = txn.store.url(id);
  const std::optional<PageHead> head = txn.store.page_of(id);
  const bool gets_html = before.state == UrlState::Queued ? !txn.rules.crawl->settings.fetches_wikitext
                                                          : head && !is_from_wikitext(head->source);
  const std::int64_t changed_at = std::max(user.time, before.awaits_renewal_since);
  const bool is_renewed =
      user.touched == 0 || user.touched >= changed_at || now - changed_at > kLongestRenewal;
  UrlRecord after = before;
  after.awaits_renewal_since = is_renewed || !gets_html ? 0 : changed_at;
  if (after.awaits_renewal_since != before.awaits_renewal_since) txn.urls.write(&before, after);
  const bool is_held = gets_html && now - changed_at < txn.rules.crawl->settings.min_edit_age;
  if (is_renewed || is_held)
    after = queue_if_rendered_before(
        txn, after, before.awaits_renewal_since != 0 || is_held ? now : std::max(changed_at, user.touched));
  // Any copy that is fetched now would show the new template.
  if (!is_held) return;
  const UrlRecord held = note_pending_change(txn, after, changed_at, 0, is_new_page);
  if (!is_stale(before) || before.pending.time != 0) return;
  after = held;
  after.pending.edit_time =
      before.awaits_renewal_since != 0 ? before.awaits_renewal_since : before.answered_at;
  txn.urls.write(&held, after);
}

/// Returns up to when the wiki's changes were read; 0 if the store knows it from a list of all pages alone.
std::int64_t end_of_last_change_list(CrawlTransaction& txn, const std::string& origin) {
  const PageListing* listing = txn.listings.find_listing(origin, SourceKind::Api);
  const std::int64_t since = txn.listings.feed(origin).since;
  return listing != nullptr && listing->since >= since ? 0 : since;
}

}  // namespace

std::vector<ListingUrl> take_templates(CrawlTransaction& txn, const std::string& origin,
                                       const ListingBatch& batch, std::int64_t now) {
  const Wiki* wiki = txn.rules.crawl != nullptr ? wiki_at_origin(txn.rules.crawl->wikis, origin) : nullptr;
  const TextApi* api = wiki != nullptr ? engine_of(*wiki).text_api() : nullptr;
  if (api == nullptr) return {};
  const CrawlSettings& settings = txn.rules.crawl->settings;
  if (batch.settings && txn.keeps_templates()) txn.render_inputs.put_settings(*wiki, *batch.settings);
  for (const ListedPage& user : batch.template_users)
    take_template_user(txn, user, now,
                       settings.categories.empty() && settings.scope.max_depth == kNoDepthLimit);

  const std::int64_t known_until = end_of_last_change_list(txn, origin);
  std::map<std::string_view, ListedTemplate> latest_changes;
  for (const ListedTemplate& change : batch.changed_titles) {
    if (txn.keeps_templates()) {
      take_changed_text(txn, *wiki, change);
    } else {
      PackedRawPage page = raw_page_place(*wiki, change.namespace_id, change.title);
      std::tie(page.revision, page.time) = std::tie(change.revision, change.time);
      txn.render_inputs.note_template_edit(page);
    }
    // The change list overlaps with the last one. An entry there is new only if its page had to be queued.
    const UrlId id = txn.store.find_url(engine_of(*wiki).page_url(*wiki, change.title));
    if (change.time >= known_until || mediawiki::is_kept_for_templates(change.namespace_id) ||
        (id != 0 && txn.store.url(id).state == UrlState::Queued))
      latest_changes[change.title] = change;
  }
  if (settings.fetches_wikitext && txn.store.page_count() == txn.counters.rendering.pages) return {};
  // A comparison of all pages cannot show those that the job queue has yet to renew.
  if (constexpr std::int64_t kUsualRenewal = 3 * 86400; batch.changes_are_lost)
    return api->recent_changes(*wiki, now - kUsualRenewal);
  std::vector<ListedTemplate> changes;
  for (auto& [title, change] : latest_changes) changes.push_back(std::move(change));
  const bool are_included = changes.empty();
  return api->users_urls(*wiki, are_included ? batch.included_pages : changes, are_included,
                         wanted_namespaces(settings.scope, wiki));
}

std::vector<ListingUrl> renewal_urls(CrawlTransaction& txn, const Wiki& wiki) {
  const TextApi* api = engine_of(wiki).text_api();
  if (api == nullptr) return {};
  Strings titles;
  const auto add_if_stale = [&](const UrlRecord& record) {
    if (record.awaits_renewal_since == 0) return;
    if (auto address = engine_of(wiki).address_of(wiki, require_url(record.url)))
      titles.push_back(std::move(address->title));
  };
  if (txn.counters.stale_pages > 0) txn.store.for_each_in_state(UrlState::Stored, add_if_stale);
  txn.store.for_each_in_state(UrlState::Queued, add_if_stale);
  return api->renewal_urls(wiki, titles);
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
