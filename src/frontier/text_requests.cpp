#include "frontier/text_requests.h"

#include "engines/engines.h"
#include "engines/mediawiki/titles.h"
#include "engines/wikis.h"
#include "frontier/edit_age.h"
#include "frontier/listed_pages.h"
#include "frontier/seen_pages.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

SeenPages listed_templates(CrawlTransaction& txn, const std::string& origin) {
  return {txn.store, "templates " + origin};
}

UrlRecord find_or_want(CrawlTransaction& txn, const std::string& url) {
  if (const UrlId id = txn.store.find_url(url)) return txn.store.url(id);
  UrlRecord record = txn.urls.new_record(url, Depth::unlinked());
  record.state = UrlState::Wanted;
  record.expected = true;
  txn.urls.write(nullptr, record);
  return record;
}

UrlRecord queue_text(CrawlTransaction& txn, const Wiki& wiki, int namespace_id, std::string_view title) {
  const UrlRecord record = find_or_want(txn, mediawiki::text_request_url(wiki, namespace_id, title));
  return record.state == UrlState::Queued ? record : txn.queue.requeue(record);
}

std::optional<std::int64_t> stored_revision(const CrawlTransaction& txn, const Wiki& wiki,
                                            const ListedTemplate& listed) {
  return txn.render_inputs.revision_of(raw_page_place(wiki, listed.namespace_id, listed.title));
}

}  // namespace

void want_text(CrawlTransaction& txn, const std::string& url) { find_or_want(txn, url); }

void queue_wanted_texts(CrawlTransaction& txn, const std::string& origin) {
  txn.store.for_each_in_state(UrlState::Wanted, [&](const UrlRecord& record) {
    if (record.url.starts_with(origin + "/")) txn.queue.requeue(record);
  });
}

void take_template_list(CrawlTransaction& txn, const Wiki& wiki, const std::vector<ListedTemplate>& templates,
                        bool is_update) {
  std::vector<std::uint64_t> seen;
  for (const ListedTemplate& listed : templates) {
    if (!mediawiki::is_kept_for_templates(listed.namespace_id)) continue;
    seen.push_back(hash64(raw_page_place(wiki, listed.namespace_id, listed.title).key));
    const std::optional<std::int64_t> stored = stored_revision(txn, wiki, listed);
    if (stored != listed.revision)
      note_pending_change(txn, queue_text(txn, wiki, listed.namespace_id, listed.title), 0, 0,
                          stored || is_update);
  }
  listed_templates(txn, wiki.origin()).add(seen);
}

void take_changed_text(CrawlTransaction& txn, const Wiki& wiki, const ListedTemplate& change) {
  const UrlId id = txn.store.find_url(mediawiki::text_request_url(wiki, change.namespace_id, change.title));
  if (id == 0 && !mediawiki::is_kept_for_templates(change.namespace_id)) return;
  // A change list also names older revisions, and a log's entry names none.
  const bool is_known = change.revision != 0
                            ? stored_revision(txn, wiki, change) >= change.revision
                            : id != 0 && txn.store.url(id).answered_at > change.time + kLagSeconds;
  if (is_known) return;
  const UrlRecord queued = queue_text(txn, wiki, change.namespace_id, change.title);
  const bool is_first_copy = id != 0 && queued.answered_at == 0 && !stored_revision(txn, wiki, change);
  note_pending_change(txn, queued, change.time, change.revision, !is_first_copy);
}

void forget_template_list(CrawlTransaction& txn, const std::string& origin) {
  listed_templates(txn, origin).clear();
}

void review_unlisted_texts(CrawlTransaction& txn, const Wiki& wiki) {
  const auto seen = listed_templates(txn, wiki.origin()).read();
  forget_template_list(txn, wiki.origin());
  if (!seen) return;
  std::vector<std::pair<int, std::string>> unlisted;
  for (const int id : engine_of(wiki).text_api()->template_namespaces(wiki)) {
    txn.store.scan_raw_pages(raw_page_key(wiki, id, ""), [&](std::string_view key, std::string_view packed) {
      if (!std::ranges::binary_search(*seen, hash64(key)))
        unlisted.emplace_back(id, unpack_raw_page(packed).title);
    });
  }
  for (const auto& [id, title] : unlisted) queue_text(txn, wiki, id, title);
  txn.store.for_each_in_state(UrlState::Read, [&](const UrlRecord& record) {
    const auto address =
        record.is_text_request() ? engine_of(wiki).address_of(wiki, require_url(record.url)) : std::nullopt;
    if (address && !mediawiki::is_kept_for_templates(mediawiki::namespace_of(wiki, address->title)))
      txn.queue.requeue(record);
  });
}

void record_text(CrawlTransaction& txn, const UrlRecord& before, const PackedRawPage& page,
                 std::int64_t answered_at) {
  txn.render_inputs.put(page);
  txn.render_inputs.note_edit(page.time);
  // The pages that have asked for an article are degraded until this answer, even if it changes nothing.
  if (before.answered_at == 0 && page.namespace_id == 0)
    txn.render_inputs.note_change(RenderInputs::Anything, page.hash);
  txn.set_final_state(before,
                      {.state = UrlState::Read, .answered_at = answered_at, .revision = page.revision});
}

}  // namespace wikicrawl
