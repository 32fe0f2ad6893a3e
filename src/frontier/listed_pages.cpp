#include "frontier/listed_pages.h"

#include <set>

#include "frontier/edit_age.h"
#include "frontier/index_delay.h"
#include "frontier/template_changes.h"
#include "model/accounting.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

using Select = std::function<bool(const UrlRecord&)>;

std::vector<UrlRecord> records_of(const Snapshot& snapshot, const std::string& origin, UrlState state,
                                  const Select& select) {
  std::vector<UrlRecord> records;
  const std::string prefix = origin + "/";
  snapshot.for_each_in_state(state, [&](const UrlRecord& record) {
    if ((origin.empty() ? record.is_outside() : record.url.starts_with(prefix)) &&
        !record.is_text_request() && select(record))
      records.push_back(record);
  });
  return records;
}

/// Returns the page's record, or nothing if the user's filters exclude it.
std::optional<UrlRecord> find_or_queue(CrawlTransaction& txn, const ListedPage& page, bool may_add) {
  UrlId id = txn.store.find_url(page.url);
  if (id == 0 && page.exists && may_add) id = txn.queue.add_unlinked(page.url, page.is_wiki_page);
  if (id == 0) return std::nullopt;
  UrlRecord record = txn.store.url(id);
  if ((record.skip == SkipReason::NotImported || ends_a_series(record.skip)) && page.exists)
    record = txn.queue.requeue(record);
  const bool is_excluded = record.state == UrlState::Skipped && record.skip != SkipReason::Robots &&
                           (!record.answered || record.skip == SkipReason::LinksOnly);
  return is_excluded ? std::nullopt : std::optional(std::move(record));
}

bool has_result(const UrlRecord& record) {
  if (record.skip == SkipReason::Robots) return false;
  return record.state != UrlState::Failed && record.state != UrlState::Missing &&
         (record.state != UrlState::Queued || record.conditional);
}

/// Returns whether a listed page differs from the stored one. A change list also names older revisions, while
/// a list of all pages names only the current one.
bool has_changed(const UrlRecord& record, const ListedPage& page, const ListingRun& run,
                 bool names_old_revisions) {
  const bool present = record.state == UrlState::Stored || record.state == UrlState::Skipped ||
                       record.state == UrlState::Held || record.conditional;
  if (present && page.revision != 0 && record.revision != 0)
    return names_old_revisions ? page.revision > record.revision : page.revision != record.revision;
  if (present != page.exists)
    return record.answered_at <= (page.time != 0 ? page.time + kLagSeconds : run.began_at - 1);
  const std::int64_t time = page.time != 0 ? page.time : page.touched;
  return present && (time != 0 ? record.answered_at <= time : page.revision != 0);
}

/// Returns whether the stored page is empty although the wiki lists it with text, as dumps have some moved
/// pages.
bool lacks_its_text(const Snapshot& store, const UrlRecord& record, const ListedPage& page) {
  const auto head =
      page.has_text && record.state == UrlState::Stored ? store.page_of(record.id) : std::nullopt;
  return head && is_from_wikitext(head->source) && head->text_digest.empty() &&
         decoded_bytes(unpack_original(store.page_part(record.id, PagePart::Original)).body).bytes.empty();
}

/// Returns whether the page is stored as HTML. With --fetch wikitext, a start page is first fetched as HTML,
/// to learn about its wiki.
bool was_fetched_as_html(const CrawlTransaction& txn, const UrlRecord& record) {
  return txn.rules.crawl != nullptr && txn.rules.crawl->settings.fetches_wikitext &&
         record.depth.is_start() && record.state == UrlState::Stored &&
         txn.store.page_of(record.id).value().source == Provenance::Crawl;
}

/// Writes what a source says of the page's existence and revision. If that contradicts a doubtful result,
/// the page is queued again.
UrlRecord take_word(CrawlTransaction& txn, const UrlRecord& before, UrlRecord after, const ListedPage& page,
                    std::int64_t time) {
  note_existence(after, page.exists, time);
  if (page.exists && page.revision != 0) {
    after.announced_revision = std::max(after.announced_revision, page.revision);
  } else if (page.exists) {
    after.announced_revision = 0;
  } else if (!after.expected && after.expected_at != before.expected_at) {
    // A cache may go on serving a page whose deletion is in the log. Only a newer revision would be a new
    // page.
    const std::int64_t last = std::max(after.revision, after.announced_revision);
    after.announced_revision = page.time != 0 && last != 0 ? last + 1 : 0;
  }
  txn.urls.write(&before, after);
  const bool is_unsettled =
      after.unconfirmed_reason != MissingReason::None || (after.state == UrlState::Failed && !after.expected);
  return after.expected != before.expected && is_unsettled ? txn.queue.requeue(after) : after;
}

/// Queues the stored pages that a listing lacks. A whole listing that lacks a page says that it is gone, and
/// one more request confirms that.
void review_absent_pages(CrawlTransaction& txn, const PageListing& listing) {
  const ListingRun& run = listing.run;
  for (const UrlState state :
       {UrlState::Stored, UrlState::Queued, UrlState::Missing, UrlState::Failed, UrlState::Skipped}) {
    const auto is_unlisted = [&](const UrlRecord& record) {
      return record.listed_in_run != run.number && record.answered_at <= run.began_at &&
             (state == UrlState::Stored || record.expected || record.skip == SkipReason::Language);
    };
    for (UrlRecord& record : records_of(txn.store, listing.origin, state, is_unlisted)) {
      // Templates may read an article of another language.
      const bool is_read =
          record.skip == SkipReason::Language && is_live_list(listing.kind) && txn.keeps_templates();
      if (state == UrlState::Skipped && !record.expected && !is_read) continue;
      if (state == UrlState::Stored && is_live_list(listing.kind) &&
          (record.expected || is_imported(txn.store.page_of(record.id).value().source))) {
        record = txn.queue.requeue(record);  // The corpus is not complete until this known change is in it.
      } else if (state == UrlState::Stored || is_read) {
        record = txn.queue.recheck(record);
      }
      // A sitemap can be older than a page, so it speaks only of the pages that it once named.
      if (!is_live_list(listing.kind) && record.listed_in_run == 0) continue;
      // To drop out of a live list is as good as an entry in the log.
      const bool is_deletion =
          is_live_list(listing.kind) && record.listed_in_run != 0 && txn.queue.judge(record).accepted();
      take_word(txn, record, record, {.time = is_deletion ? run.began_at : 0, .exists = false}, run.began_at);
    }
  }
}

void drop_non_members(CrawlTransaction& txn, const PageListing& listing) {
  const bool is_whole = listing.run.state == SourceState::Done;
  if (!is_whole && listing.kind == SourceKind::ApiCategories) return;  // The category's pages are read next.
  const auto is_listed = [&](const UrlRecord& record) { return record.listed_in_run == listing.run.number; };
  std::set<UrlId> redirect_targets;
  for (const UrlRecord& member : records_of(txn.store, listing.origin, UrlState::Redirect, is_listed))
    redirect_targets.insert(txn.store.resolve_redirects(member.id).id);
  const bool has_titles = !all_of_type<TitleFile>(txn.counters.sources).empty();

  const auto is_no_member = [&](const UrlRecord& record) {
    if (is_listed(record) || redirect_targets.contains(record.id)) return false;
    if (!record.expected && !txn.store.page(record.url)) return false;
    // A start page was fetched only to learn about the wiki.
    return record.in_category ? is_whole : record.depth.is_start() || (is_whole && !has_titles);
  };
  for (const UrlState state :
       {UrlState::Stored, UrlState::Queued, UrlState::Failed, UrlState::Missing, UrlState::Held}) {
    for (const UrlRecord& record : records_of(txn.store, listing.origin, state, is_no_member))
      txn.set_final_state(record,
                          {.skip = SkipReason::NotInCategory, .reason = "it is no member of a --category"});
  }
}

}  // namespace

bool has_earlier_copy(const CrawlTransaction& txn, const PageListing& listing) {
  const auto is_whole_dump = [&](const ImportedFile& file) {
    return file.origin == listing.origin && file.is_complete();
  };
  return listing.listed > 0 || find_source<ImportedFile>(txn.counters.sources, is_whole_dump) != nullptr;
}

void add_listed_page(CrawlTransaction& txn, const ListedPage& page, PageListing& listing) {
  ListingRun& run = listing.run;
  ++run.pages_named;
  std::optional<UrlRecord> record = find_or_queue(txn, page, true);
  if (!record) return;
  const bool was_dropped = record->skip == SkipReason::NotInCategory;
  if (was_dropped && !lists_categories(listing.kind)) return;

  const bool is_undated =
      listing.kind == SourceKind::Sitemap && page.time == 0 && record->state == UrlState::Stored;
  if (was_dropped || was_fetched_as_html(txn, *record) || lacks_its_text(txn.store, *record, page) ||
      (run.compares && has_result(*record) && has_changed(*record, page, run, false))) {
    record = txn.queue.requeue(*record);
  } else if (run.compares && is_undated) {
    record = txn.queue.recheck(*record);
  } else if (run.compares && record->state == UrlState::Stored && page.touched > record->answered_at &&
             !is_imported(txn.store.page_of(record->id).value().source)) {
    record = queue_if_rendered_before(txn, *record, page.touched);
  }
  if (run.compares && has_earlier_copy(txn, listing) &&
      (page.revision == 0 || page.revision != record->pending.version)) {
    // The API's wikitext comes with the exact time. `touched` also moves with the page's templates.
    const bool gets_time = txn.rules.crawl != nullptr && txn.rules.crawl->settings.fetches_wikitext;
    record = note_pending_change(txn, *record, gets_time ? 0 : std::max(page.time, page.touched),
                                 page.revision, record->answered_at == 0 && !record->expected);
  }
  if (record->listed_in_run == run.number) return;
  ++run.pages_found;
  UrlRecord after = *record;
  after.listed_in_run = run.number;
  after.in_category = lists_categories(listing.kind);
  if (page.revision != 0) after.announced_revision = page.revision;  // A deleted revision can lower it.
  take_word(txn, *record, after, page,
            listing.kind == SourceKind::Sitemap && page.time != 0 ? std::min(page.time, run.began_at)
                                                                  : run.began_at);
}

void add_changed_page(CrawlTransaction& txn, const ListedPage& page, const ChangeFeed& feed) {
  std::optional<UrlRecord> record = find_or_queue(txn, page, !feed.known_pages_only);
  if (!record || record->skip == SkipReason::NotInCategory) return;
  if (has_result(*record) && has_changed(*record, page, feed.run, true)) record = txn.queue.requeue(*record);
  const bool is_new_page = record->answered_at == 0 && !record->expected;
  if (page.exists || page.may_be_redirect) {
    record = note_pending_change(txn, *record, page.time, page.revision, is_new_page);
  } else {
    note_deletion(txn, *record, page.time);
    record = txn.store.url(record->id);
  }
  take_word(txn, *record, *record, page, page.time);
}

bool add_titled_page(CrawlTransaction& txn, const ListedPage& page, bool is_whole_wiki) {
  const auto record = find_or_queue(txn, page, true);
  if (!record || record->skip == SkipReason::NotInCategory) return false;
  // The file has no date, so any other word on the page counts for more.
  if (is_whole_wiki) take_word(txn, *record, *record, page, 0);
  return true;
}

void review_unlisted_pages(CrawlTransaction& txn, const PageListing& listing) {
  if (lists_categories(listing.kind)) return drop_non_members(txn, listing);
  if (listing.run.state != SourceState::Done) return;
  if (listing.kind == SourceKind::Index) skip_hidden_pages(txn, listing);
  if (listing.run.compares) review_absent_pages(txn, listing);
}

void revalidate(CrawlTransaction& txn, const std::string& origin, std::int64_t time, bool with_absent) {
  std::vector<std::pair<std::int64_t, UrlId>> due;
  const auto add_if_due = [&](const UrlRecord& record) {
    const bool may_change =
        record.state != UrlState::Skipped || (record.answered && record.skip != SkipReason::NotInCategory);
    if (may_change && record.answered_at < time) due.emplace_back(record.answered_at, record.id);
    return false;  // Whole records would take too much memory.
  };
  for (const UrlState state : {UrlState::Stored, UrlState::Redirect, UrlState::Gone, UrlState::Skipped}) {
    if (state == UrlState::Stored || with_absent) records_of(txn.store, origin, state, add_if_due);
  }
  std::ranges::sort(due);
  for (const auto& [answered_at, id] : due) {
    const UrlRecord queued = txn.queue.recheck(txn.store.url(id));
    // Where all pages are asked for, no API will tell of a renewal.
    if (!with_absent || queued.awaits_renewal_since == 0) continue;
    UrlRecord after = queued;
    after.awaits_renewal_since = 0;
    txn.urls.write(&queued, after);
  }
}

}  // namespace wikicrawl
