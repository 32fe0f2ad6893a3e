#include "frontier/edit_age.h"

namespace wikicrawl {
namespace {

/// A page that is edited without pause is taken after this long.
constexpr std::int64_t kLongestHold = 7 * 86400;

bool holds_edits_back(const CrawlTransaction& txn) {
  return txn.rules.crawl != nullptr && txn.rules.crawl->settings.min_edit_age > 0;
}

struct Edit {
  std::int64_t version = 0;
  std::int64_t time = 0;  ///< 0 if the response does not tell.
};

std::int64_t version_of(std::string_view text) { return static_cast<std::int64_t>(hash64(text) >> 1U); }

/// Returns what the result would change, or nothing if it shows what the store has.
std::optional<Edit> edit_in(const CrawlTransaction& txn, const UrlRecord& record, const FetchResult& result) {
  const auto redirect_to = [&](const std::string& url, std::int64_t revision,
                               std::int64_t time) -> std::optional<Edit> {
    if (record.last_target != 0 && txn.store.url(record.last_target).url == url) return std::nullopt;
    // A response with the target's page does not give the redirect's revision.
    return Edit{revision != 0              ? revision
                : record.pending.time != 0 ? record.pending.version
                                           : version_of(url),
                time};
  };
  if (const auto* redirect = std::get_if<Redirected>(&result))
    return redirect_to(redirect->target, redirect->revision, redirect->edited_at);
  const auto* fetched = std::get_if<Fetched>(&result);
  if (fetched == nullptr) return std::nullopt;
  if (record.is_text_request()) {
    const bool is_same =
        fetched->raw->packed.empty() || txn.render_inputs.revision_of(*fetched->raw) == fetched->revision;
    return is_same ? std::nullopt : std::optional(Edit{fetched->revision, fetched->edited_at});
  }
  if (!fetched->url.empty() && fetched->url != record.url) return redirect_to(fetched->url, 0, 0);
  if (fetched->revision != 0)
    return fetched->revision == record.revision ? std::nullopt
                                                : std::optional(Edit{fetched->revision, fetched->edited_at});
  const std::optional<PageHead> head = txn.store.page_of(record.id);
  const PackedPage* page = fetched->page();
  if (page == nullptr || (head && head->text_digest == page->head.text_digest)) return std::nullopt;
  return Edit{version_of(page->head.text_digest)};
}

}  // namespace

UrlRecord note_pending_change(CrawlTransaction& txn, const UrlRecord& before, std::int64_t time,
                              std::int64_t revision, bool is_new_page) {
  const bool is_deleted_since = !before.expected && before.expected_at > time && before.pending.time == 0;
  if (!holds_edits_back(txn) || before.state != UrlState::Queued || is_deleted_since) return before;
  UrlRecord after = before;
  after.pending.is_new_page |= is_new_page;
  after.pending.time = std::max(after.pending.time, time);
  after.pending.version = std::max(after.pending.version, revision);
  if (revision > before.revision) after.pending.edit_time = std::max(after.pending.edit_time, time);
  if (after.pending != before.pending) txn.urls.write(&before, after);
  return after;
}

void note_deletion(CrawlTransaction& txn, const UrlRecord& before, std::int64_t time) {
  if (before.pending.time == 0 || before.pending.time > time) return;
  UrlRecord after = before;
  after.pending.time = 0;
  txn.urls.write(&before, after);
}

bool is_too_new(const UrlRecord& record, const CrawlSettings& settings, std::int64_t now) {
  const PendingChange& change = record.pending;
  if (settings.min_edit_age == 0 || change.time == 0 || (record.answered_at == 0 && !change.is_new_page))
    return false;
  return now - change.time < settings.min_edit_age &&
         (change.first_time == 0 || now - change.first_time < std::max(kLongestHold, settings.min_edit_age));
}

std::int64_t time_of_listing(const Sources& sources, std::string_view url) {
  const ChangeFeed* feed = find_source<ChangeFeed>(
      sources, [&](const ChangeFeed& one) { return url.starts_with(one.origin + "/"); });
  if (feed == nullptr) return 0;
  std::int64_t time = feed->run.number > feed->run_before_refresh ? feed->run.began_at : 0;
  for (const PageListing* listing : all_of_type<PageListing>(sources)) {
    if (listing->origin == feed->origin && listing->run.number > feed->run_before_refresh)
      time = std::max(time, listing->run.began_at);
  }
  return time;
}

bool hold_back(CrawlTransaction& txn, const UrlRecord& before, const FetchResult& result,
               std::int64_t answered_at) {
  if (!holds_edits_back(txn) || before.is_outside()) return false;
  UrlRecord after = before;
  PendingChange& change = after.pending;
  if (!std::holds_alternative<HeldBack>(result)) {
    const std::optional<Edit> edit = edit_in(txn, before, result);
    if (!edit) return false;
    // An edit that no list has named is taken to be as new as this response.
    const bool is_listed = change.time != 0 && (change.version == edit->version || change.version == 0);
    change.time = std::max(change.time, edit->time != 0 ? edit->time : is_listed ? 0 : answered_at);
    change.version = edit->version;
    change.edit_time = change.time;
    if (!is_too_new(after, txn.rules.crawl->settings, answered_at)) return false;
  }
  if (change.first_time == 0) change.first_time = change.time;
  const std::int64_t now = answered_at != 0 ? answered_at : time_of_listing(txn.counters.sources, before.url);
  change.is_overdue =
      change.edit_time != 0 && now - change.edit_time >= txn.rules.crawl->settings.min_edit_age;
  after.state = UrlState::Held;
  after.conditional = false;
  after.reason = "its change of " + iso_time(change.time) + " is newer than --min-edit-age";
  txn.urls.write(&before, after);
  return true;
}

void queue_held_changes(CrawlTransaction& txn) {
  txn.store.for_each_in_state(UrlState::Held, [&](const UrlRecord& record) { txn.queue.requeue(record); });
}

}  // namespace wikicrawl
