#include "repair/state_recovery.h"

#include <algorithm>

#include "base/error.h"
#include "base/sorter.h"
#include "engines/wikis.h"
#include "ingest/stored_original.h"
#include "model/accounting.h"
#include "store/record_format.h"
#include "store/versioned_keys.h"

namespace wikicrawl {
namespace {

/// Infers the crawl's record from the URLs at depth 0, or else from the first page.
CrawlRecord infer_crawl(const KeyValues& keys) {
  CrawlRecord crawl;
  std::string first_page;
  keys.scan(Table::Urls, "", [&](std::string_view /*key*/, std::string_view value) {
    const auto record = unless_damaged([&] { return decode<UrlRecord>(value); });
    const auto url = record && !record->listing ? Url::parse(record->url) : std::nullopt;
    if (!url || record->is_outside()) return true;
    add_once(crawl.sites, url->authority());
    if (record->depth.is_start() && record->referrer == 0) crawl.start_urls.push_back(record->url);
    if (first_page.empty() && record->state == UrlState::Stored) first_page = record->url;
    return true;
  });
  if (crawl.start_urls.empty()) add_once(crawl.start_urls, first_page);

  const PagePipeline pipeline(crawl.settings);
  StringSet origins;
  keys.scan(Table::Originals, "", [&](std::string_view /*key*/, std::string_view value) {
    const auto ingested = unless_damaged([&] {
      Original original = unpack_original(value);
      const Url url = require_url(original.url);
      const bool is_news = has(crawl.sites, url.authority()) && !is_wikitext(original.body) &&
                           origins.insert(url.origin()).second;
      return is_news ? process_original(std::move(original), {}, pipeline, {}) : Ingested{};
    });
    if (ingested && ingested->wiki) learn_wiki(crawl.wikis, *ingested->wiki);
    return origins.size() < crawl.sites.size();
  });
  return crawl;
}

/// Returns the render state with its generations, but without its counts of pages. If the generations are
/// lost, every page is outdated.
RenderState uncounted(const Counters& old) {
  constexpr std::uint64_t kAfterAllGenerations = 1ULL << 48U;
  const RenderState lost{.outdated_by_anything = kAfterAllGenerations,
                         .outdated_by_non_articles = kAfterAllGenerations,
                         .has_templates = true,
                         .outdated_by_settings = kAfterAllGenerations};
  return (old.last_id == 0 ? lost : old.rendering).without_pages();
}

/// Notes that damage has cost templates. Pages that are rendered stay as they are, but later ones would lack
/// the templates.
void note_lost_templates(CrawlTransaction& txn, RepairReport& report) {
  report.has_lost_templates = true;
  report.notes.emplace_back(
      "Templates or modules are lost. 'wikicrawl refresh' fetches them again where the wiki's API is open; "
      "else import the files again.");
  for (ImportedFile* file : all_of_type<ImportedFile>(txn.counters.sources)) {
    if (file->state == SourceState::Idle) continue;
    file->state = SourceState::Failed;
    file->failure = "damage has cost templates of " + (file->name.empty() ? "an imported file" : file->name);
  }
}

void list_again(CrawlTransaction& txn) {
  txn.store.for_each_in_state(UrlState::Queued, [&](const UrlRecord& before) {
    UrlRecord after = before;
    after.state = UrlState::Read;
    if (before.listing) txn.urls.write(&before, after);
  });
  for (ChangeFeed* feed : all_of_type<ChangeFeed>(txn.counters.sources)) feed->run = {};
  for (PageListing* listing : all_of_type<PageListing>(txn.counters.sources)) {
    if (listing->listed + listing->run.pages_found > 0) txn.listings.feed(listing->origin).is_stale = true;
    listing->is_complete = false;
    listing->run = {};
  }
}

/// Returns the notes for the report.
Strings distrust_files(CrawlTransaction& txn, const Rebuild& rebuild) {
  Strings notes;
  for (TitleFile* file : all_of_type<TitleFile>(txn.counters.sources)) {
    *file = {};
    notes.emplace_back("Give the file of --titles again, as some of its titles may be lost.");
  }
  for (ImportedFile* file : rebuild.lost_urls.empty() ? std::vector<ImportedFile*>{}
                                                      : all_of_type<ImportedFile>(txn.counters.sources)) {
    if (file->state == SourceState::Idle) continue;
    file->state = SourceState::Failed;
    file->failure = "damage has cost records of " + (file->name.empty() ? "an imported file" : file->name);
    add_once(notes, "Import the files again, unless 'wikicrawl refresh' can list the wiki through its API.");
  }
  return notes;
}

/// Queues a damaged page, so that an import does not take what is left of it for current.
std::string queue_lost_page(CrawlTransaction& txn, UrlId id) {
  const UrlRecord queued = txn.queue.requeue(txn.store.url(id));
  UrlRecord after = queued;
  after.announced_revision = std::max(after.announced_revision, std::exchange(after.revision, 0));
  after.answered_at = 0;
  txn.urls.write(&queued, after);
  return after.url;
}

}  // namespace

void recover_settings(Rebuild& rebuild) {
  bool has_settings = false;
  rebuild.store.write_keys([&](KeyValues& stored) {
    VersionedKeys keys(stored, rebuild.store.location());
    const std::unique_ptr<Transaction> records = records_in(stored, rebuild.store.location());
    const Counters old = unless_damaged([&] { return records->counters(); }).value_or(Counters{});
    rebuild.crawl = unless_damaged([&] { return records->crawl(); }).value_or(CrawlRecord{});
    has_settings = !rebuild.crawl.sites.empty();
    if (!has_settings) rebuild.crawl = infer_crawl(keys);
    for (const Wiki& wiki : rebuild.crawl.wikis)
      rebuild.wiki_settings[wiki.layout.base.str()] =
          unless_damaged([&] { return records->wiki_settings(wiki); }).value_or(WikiSettings{});
    rebuild.last_id = std::max(rebuild.last_id, old.last_id);
    for (const char* name :
         {"crawl", "counters", "pages", "fleet", "activity", "reextract", "changed-inputs"})
      keys.erase(Table::Values, name);
    records->put_crawl(rebuild.crawl);
    records->put_counters({.last_id = rebuild.last_id,
                           .last_sequence = old.last_sequence,
                           .requests = old.requests,
                           .rate_limited = old.rate_limited,
                           .last_run = old.last_run,
                           .sources = old.sources,
                           .traffic = old.traffic,
                           .rendering = uncounted(old)});
  });
  if (has_settings) return;
  rebuild.report.notes.emplace_back(
      "The remembered settings are lost. Give --contact and your other flags again, and import any files "
      "again.");
  rebuild.settings_are_lost = true;
}

void queue_what_is_lost(Rebuild& rebuild) {
  const RepairReport before = rebuild.report;
  RepairReport& report = rebuild.report;
  rebuild.write([&](CrawlTransaction& txn, KeyValues& /*keys*/) {
    report = before;
    for (const UrlId id : rebuild.to_fetch_again) txn.queue.requeue(txn.store.url(id));
    for (const UrlId id : rebuild.lost_pages) report.lost_pages.push_back(queue_lost_page(txn, id));
    for (const UrlId id : rebuild.lost_originals) report.lost_originals.push_back(queue_lost_page(txn, id));
    // With no record of its listings, the crawl has to begin by looking at the site.
    for (const std::string& url : rebuild.settings_are_lost ? rebuild.crawl.start_urls : Strings{})
      txn.queue.requeue(txn.store.resolve_redirects(txn.queue.discover(url, {Depth::start()})));
    if (rebuild.losses.in(Table::RawPages) && keeps_templates(rebuild.crawl.settings, txn.counters))
      note_lost_templates(txn, report);
    const bool has_lost_state = !rebuild.lost_urls.empty() || rebuild.losses.in(Table::Values);
    if (has_lost_state || report.has_lost_templates) list_again(txn);
    if (!has_lost_state) return;
    std::ranges::move(distrust_files(txn, rebuild), std::back_inserter(report.notes));
  });
  report.rebuilt_pages = rebuild.rebuilt_pages.size();
  report.lost_urls = rebuild.lost_urls.size();
  if (rebuild.losses.last_commit)
    report.notes.emplace_back("The last commit may be lost, as after a kill. Run the last command again.");
}

}  // namespace wikicrawl
