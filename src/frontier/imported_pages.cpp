#include "frontier/imported_pages.h"

#include "frontier/doubts.h"
#include "model/accounting.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

struct Times {
  std::int64_t of_page = 0;
  std::int64_t of_dump = 0;
};

/// Returns the URL's record, which is added if it is new. A new record is skipped until a file has its page.
UrlRecord find_or_add(CrawlTransaction& txn, const std::string& url) {
  if (const UrlId id = txn.store.find_url(url)) return txn.store.url(id);
  UrlRecord record = txn.urls.new_record(url, Depth::unlinked());
  record.state = UrlState::Skipped;
  record.skip = SkipReason::NotImported;
  record.reason = "a redirect leads to it, but no imported file has it";
  txn.urls.write(nullptr, record);
  return record;
}

/// Returns whether the store's version of a page is at least as new as the file's. `page` is null if the file
/// has none for the URL.
bool store_is_as_new(const Snapshot& store, const UrlRecord& record, Times times, std::int64_t revision,
                     const PackedPage* page = nullptr) {
  if (record.answered_at == 0) return record.state == UrlState::Stored;
  const bool is_other_revision = revision != 0 && revision != record.revision &&
                                 (record.revision != 0 || record.state != UrlState::Stored);
  const bool is_absent = record.state == UrlState::Gone || record.skip == SkipReason::NotImported;
  if (times.of_dump != 0 && record.answered_at <= times.of_dump + 1 && (is_other_revision || is_absent))
    return false;
  if (record.revision == 0 || revision == 0) return record.answered_at >= times.of_page;
  if (record.revision != revision) return record.revision > revision;
  // For the same revision, a page is better than none, and HTML is better than wikitext.
  const std::optional<PageHead> stored = store.page_of(record.id);
  if (page == nullptr || !stored) return page == nullptr;
  if (!is_from_wikitext(stored->source)) return true;
  // Two dumps differ in the same revision only if one was damaged, and the good copy is imported last.
  if (!is_from_wikitext(page->head.source)) return false;
  const std::string original = store.page_part(record.id, PagePart::Original);
  return original == page->original || pack_original(unpack_original(original)) == page->original;
}

bool import_redirect(CrawlTransaction& txn, const std::string& url, const Redirected& redirect, Times times) {
  const UrlRecord record = find_or_add(txn, url);
  if (store_is_as_new(txn.store, record, times, redirect.revision)) return false;
  if (!redirect.is_confirmed && (record.expected || record.revision != 0)) return false;
  const MissingReason doubt = doubt_about(record, redirect);
  const auto target = Url::parse(redirect.target);
  if (target && target->host == require_url(url).host && (redirect.target != url || redirect.revision != 0)) {
    txn.set_final_state(record, {.state = UrlState::Redirect,
                                 .target = find_or_add(txn, redirect.target).id,
                                 .answered_at = times.of_page,
                                 .revision = redirect.revision,
                                 .unconfirmed_reason = doubt});
  } else {
    txn.set_final_state(record, {.skip = SkipReason::RedirectAway,
                                 .reason = "it redirects to " + redirect.target,
                                 .unconfirmed_reason = doubt});
  }
  return true;
}

bool import_fetched(CrawlTransaction& txn, const std::string& requested_url, const Fetched& fetched,
                    Times times) {
  const std::string& url = fetched.url.empty() ? requested_url : fetched.url;
  if (url != requested_url) import_redirect(txn, requested_url, {url, 0, !fetched.is_other_page}, times);
  // Nearly every page of a dump is new, so write its record only once.
  if (fetched.page() != nullptr && fetched.links.empty() && txn.store.find_url(url) == 0) {
    txn.store_page(nullptr, txn.urls.new_record(url, Depth::unlinked()), fetched, times.of_page);
    return true;
  }

  const UrlRecord record = find_or_add(txn, url);
  if (store_is_as_new(txn.store, record, times, fetched.revision, fetched.page())) return false;
  if (const Skip* skip = std::get_if<Skip>(&fetched.content)) {
    txn.set_final_state(record, {.skip = skip->reason,
                                 .reason = skip->detail,
                                 .answered_at = times.of_page,
                                 .revision = fetched.revision});
  } else {
    txn.store_page(&record, record, fetched, times.of_page);
  }
  if (!fetched.links.empty()) txn.links.put(record, fetched.links);
  return true;
}

}  // namespace

void remove_imported_page(CrawlTransaction& txn, const UrlRecord& before, std::int64_t dump_time) {
  UrlRecord record = before;
  record.expected = false;
  record.announced_revision = 0;
  txn.urls.write(&before, record);
  txn.set_final_state(record, {.skip = SkipReason::NotImported,
                               .reason = "a newer dump lacks it",
                               .answered_at = dump_time,
                               .answered = false});
}

bool import_page(CrawlTransaction& txn, const std::string& url, const FetchResult& result, std::int64_t time,
                 std::int64_t dump_time) {
  if (const auto* fetched = std::get_if<Fetched>(&result))
    return import_fetched(txn, url, *fetched, {time, dump_time});
  if (const auto* redirect = std::get_if<Redirected>(&result))
    return import_redirect(txn, url, *redirect, {time, dump_time});
  const UrlRecord before = find_or_add(txn, url);
  if (store_is_as_new(txn.store, before, {time}, 0)) return false;
  UrlRecord record = before;
  if (const auto* failure = std::get_if<Failed>(&result)) {
    note_existence(record, true, time);
    txn.urls.write(&before, record);
    txn.set_final_state(record, {.state = UrlState::Failed, .reason = failure->reason});
    return true;
  }
  const auto& gone = std::get<Gone>(result);
  if (!gone.is_confirmed && (record.expected || record.revision != 0))
    return false;  // It is not the wiki's word.
  txn.set_final_state(record, {.state = UrlState::Gone,
                               .reason = gone.reason,
                               .answered_at = time,
                               .unconfirmed_reason = doubt_about(record, result)});
  return true;
}

}  // namespace wikicrawl
