#include "frontier/listing_ledger.h"

#include <fmt/core.h>

#include <set>

#include "base/hash.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

using State = SourceRecord::State;

/// A category's page can be a page of the crawl too; the mark keeps the two records apart.
constexpr std::string_view kListingMark = "#listing";
/// For this long after a change, a cache or a replica may still have answered with the old state.
constexpr std::int64_t kLagSeconds = 60;

bool lists_a_category(const SourceRecord& source) {
  return source.kind == SourceKind::ApiCategories || source.kind == SourceKind::CategoryPages;
}

bool has_changed(const UrlRecord& record, const ListedPage& page, const SourceRecord& source) {
  const bool present =
      record.state == UrlState::Stored || record.state == UrlState::Skipped || record.conditional;
  if (present && page.revision != 0 && record.revision != 0) {
    return source.kind == SourceKind::Changes ? page.revision > record.revision
                                              : page.revision != record.revision;
  }
  if (present != page.exists)
    return record.answered_at <= (page.time != 0 ? page.time + kLagSeconds : source.began_at - 1);
  return present && (page.time != 0 ? record.answered_at <= page.time : page.revision != 0);
}

void break_off(SourceRecord& source, std::string why, bool closed) {
  if (!source.note.empty()) return;
  source.note = std::move(why);
  source.is_closed = closed;
}

}  // namespace

SourceRecord* ListingLedger::find(const std::string& origin, SourceKind kind) {
  for (SourceRecord& source : ledger_.counters().sources) {
    if (source.origin == origin && source.kind == kind) return &source;
  }
  return nullptr;
}

SourceRecord& ListingLedger::find_or_make(const std::string& origin, SourceKind kind) {
  SourceRecord* source = find(origin, kind);
  return source != nullptr ? *source : ledger_.counters().sources.emplace_back(SourceRecord{origin, kind});
}

void ListingLedger::start(SourceRecord& source, const std::vector<ListingUrl>& urls, bool compares) {
  source.state = State::Running;
  source.run = ++ledger_.counters().last_run;
  source.compares = compares;
  source.pending = source.found = 0;
  source.began_at = 0;
  source.is_closed = source.is_stale = false;
  source.note.clear();
  for (const ListingUrl& url : urls) add_url(url, source);
  if (source.pending == 0) finish(source);
}

void ListingLedger::add_url(const ListingUrl& url, SourceRecord& source) {
  const auto parsed = Url::parse(url.url);
  if (!parsed || parsed->authority() != require_url(source.origin).authority()) {
    break_off(source, url.url + " is on another site", true);
    return;
  }
  const std::string key = parsed->normalised().str().append(kListingMark);
  const UrlId id = transaction_.find_url(key);
  const std::optional<UrlRecord> before = id != 0 ? std::optional(transaction_.url(id)) : std::nullopt;
  if (before && before->run == source.run) {
    if (url.continues)
      break_off(source, "the API gave the same continuation again, so its list would never end", false);
    return;
  }
  UrlRecord record{id != 0 ? id : ++ledger_.counters().last_id, key};
  record.site = listing_queue(hash64(rate_group_of(*parsed)));
  record.sequence = ++ledger_.counters().last_sequence;
  record.listing = url.kind;
  record.run = source.run;
  record.named_category = url.named_category;
  ledger_.write(before ? &*before : nullptr, record);
  ++source.pending;
}

void ListingLedger::record(const UrlRecord& record, const Outcome& outcome) {
  if (record.state != UrlState::Queued) return;
  auto& sources = ledger_.counters().sources;
  const auto source = std::ranges::find(sources, record.run, &SourceRecord::run);
  if (source == sources.end() || source->state != State::Running) {
    end_url(record);
    return;
  }
  const bool has_attempts =
      outcome.kind == Outcome::Kind::Failed && record.attempts + 1 < ledger_.max_attempts();
  if (outcome.kind == Outcome::Kind::Deferred || has_attempts) {
    ledger_.record(outcome);
    return;
  }

  end_url(record);
  if (outcome.kind == Outcome::Kind::Listed) {
    if (source->began_at == 0) source->began_at = outcome.answered_at;
    if (outcome.batch.site_pages) source->announced = outcome.batch.site_pages;
    source->is_stale |= outcome.batch.changes_are_lost;
    if (!record.named_category.empty() && outcome.batch.pages.empty() && outcome.batch.more.empty())
      break_off(*source,
                fmt::format("no page is in the category {}; check its spelling", record.named_category),
                false);
    Strings urls;
    for (const ListedPage& page : outcome.batch.pages) urls.push_back(page.url);
    transaction_.prefetch_urls(urls);
    for (const ListedPage& page : outcome.batch.pages) sight(page, *source);
    for (const ListingUrl& url : outcome.batch.more) add_url(url, *source);
  } else {
    const std::string_view url = before(record.url, record.listing == ListingKind::Api ? "?" : "#");
    break_off(*source, fmt::format("{}: {}", url, outcome.reason), outcome.kind == Outcome::Kind::Refused);
  }
  if (--source->pending == 0) finish(*source);
}

void ListingLedger::end_url(const UrlRecord& record) {
  UrlRecord after = record;
  after.state = UrlState::Read;
  ledger_.write(&record, after);
}

void ListingLedger::sight(const ListedPage& page, SourceRecord& source) {
  UrlId id = transaction_.find_url(page.url);
  if (id == 0 && page.exists && !source.known_pages_only)
    id = ledger_.add_unlinked(page.url, page.is_wiki_page);
  if (id == 0) return;
  UrlRecord record = transaction_.url(id);
  if (record.skip == skip::kNotImported && page.exists) {
    ledger_.requeue(record);
    record = transaction_.url(id);
  }
  const bool outside =
      record.state == UrlState::Skipped && (!record.answered || record.skip == skip::kLinksOnly);
  if (outside || (record.skip == skip::kNotInCategory && !lists_a_category(source))) return;

  const bool settled =
      record.state != UrlState::Failed && (record.state != UrlState::Queued || record.conditional);
  const bool undated =
      source.kind == SourceKind::Sitemap && page.time == 0 && record.state == UrlState::Stored;
  if (record.skip == skip::kNotInCategory ||
      (source.compares && settled && has_changed(record, page, source))) {
    ledger_.requeue(record);
  } else if (source.compares && undated) {
    ledger_.recheck(record);
  }
  if (source.kind == SourceKind::Changes || record.run == source.run) return;
  ++source.found;
  if (source.kind == SourceKind::Titles) return;
  record = transaction_.url(id);
  UrlRecord after = record;
  after.run = source.run;
  after.in_category = lists_a_category(source);
  ledger_.write(&record, after);
}

void ListingLedger::finish(SourceRecord& source) {
  const bool lists_pages = source.kind != SourceKind::Changes;
  if (lists_pages && source.found == 0) {
    break_off(source,
              lists_a_category(source) ? "no page is in the category; check its spelling"
                                       : "it lists no page of the crawl",
              false);
  }
  source.state = source.note.empty() ? State::Done : State::Failed;
  source.is_complete = source.state == State::Done;
  if (source.is_complete) {
    source.listed = source.found;
    source.since = source.began_at;
    if (lists_pages)
      notes_.push_back(fmt::format("{} lists {}", source_name(source.kind), counted(source.found, "page")));
  }
  if (lists_pages) sweep(source);
}

/// Deals with the stored pages that a pass did not name. Only a whole pass can show that one is missing.
void ListingLedger::sweep(const SourceRecord& source) {
  const bool whole = source.state == State::Done;
  if (lists_a_category(source)) {
    if (!whole && source.kind == SourceKind::ApiCategories) return;  // The category's pages are read next.
    std::set<UrlId> behind_members;
    for (const UrlRecord& member :
         records_of(source.origin, UrlState::Redirect,
                    [&](const UrlRecord& record) { return record.run == source.run; }))
      behind_members.insert(transaction_.resolve_redirects(member.id).id);
    const bool has_titles = find("", SourceKind::Titles) != nullptr;
    const auto is_no_member = [&](const UrlRecord& record) {
      if (record.run == source.run || behind_members.contains(record.id) || !transaction_.page(record.url))
        return false;
      // A start page was fetched to learn the wiki, and stays only as a member.
      return record.in_category ? whole : record.depth == 0 || (whole && !has_titles);
    };
    for (const UrlState state : {UrlState::Stored, UrlState::Queued, UrlState::Failed}) {
      for (const UrlRecord& record : records_of(source.origin, state, is_no_member))
        ledger_.drop(record, skip::kNotInCategory, "it is no member of a --category");
    }
  } else if (whole && source.compares) {
    const auto is_unlisted = [&](const UrlRecord& record) {
      return record.run != source.run && record.answered_at <= source.began_at;
    };
    for (const UrlRecord& record : records_of(source.origin, UrlState::Stored, is_unlisted))
      ledger_.recheck(record);
  }
}

void ListingLedger::revalidate(const std::string& origin, std::int64_t time, bool also_absent) {
  std::vector<std::pair<std::int64_t, UrlId>> due;
  const auto note_if_due = [&](const UrlRecord& record) {
    const bool may_change =
        record.state != UrlState::Skipped || (record.answered && record.skip != skip::kNotInCategory);
    if (may_change && record.answered_at < time) due.emplace_back(record.answered_at, record.id);
    return false;
  };
  for (const UrlState state : {UrlState::Stored, UrlState::Redirect, UrlState::Gone, UrlState::Skipped}) {
    if (state == UrlState::Stored || also_absent) static_cast<void>(records_of(origin, state, note_if_due));
  }
  std::ranges::sort(due);
  for (const auto& [answered_at, id] : due) ledger_.recheck(transaction_.url(id));
}

std::vector<UrlRecord> ListingLedger::records_of(const std::string& origin, UrlState state,
                                                 const std::function<bool(const UrlRecord&)>& select) const {
  std::vector<UrlRecord> records;
  const std::string prefix = origin + "/";
  transaction_.for_each_in_state(state, [&](const UrlRecord& record) {
    if ((origin.empty() ? record.is_outside() : record.url.starts_with(prefix)) && select(record))
      records.push_back(record);
  });
  return records;
}

}  // namespace wikicrawl
