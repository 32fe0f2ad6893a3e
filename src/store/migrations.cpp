#include "store/migrations.h"

#include "base/error.h"
#include "base/log.h"
#include "base/sorter.h"
#include "model/rate_group.h"
#include "store/checksums.h"
#include "store/old_records.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

constexpr std::uint32_t kFirstVersionWithDegradedPages = 8;

/// Does one transaction's share of a migration, after `position`, which is empty at first. Returns the next
/// position, or nothing when the migration is done.
using Step = std::optional<std::string> (*)(KeyValues& stored, Transaction& records,
                                            const std::string& position, std::size_t batch_size);

std::vector<ProbePage> stored_start_pages(const Snapshot& records, const CrawlRecord& crawl,
                                          const std::string& site) {
  for (const std::string& url : crawl.start_urls) {
    const UrlId id = records.find_url(url);
    const auto head = id != 0 ? records.page_of(records.resolve_redirects(id).id) : std::nullopt;
    if (head && head->source == Provenance::Crawl && site_of(require_url(head->url)) == site)
      return {{head->url, head->revision.has_value()}};
  }
  return {};
}

/// Gives each site its own record of outages. Format 1 kept one for a whole rate group, within the group's
/// record.
void move_outage_records(Transaction& records) {
  const CrawlRecord crawl = records.crawl();
  StringSet groups;
  for (const std::string& authority : crawl.sites) {
    const Url url = url_of_authority(authority);
    groups.insert(rate_group_of(url));
    OutageRecord outages =
        decode<codec::Format1RateGroup>(records.value("site " + rate_group_of(url))).outages;
    const auto is_elsewhere = [&](const ProbePage& page) {
      return site_of(require_url(page.url)) != site_of(url);
    };
    if (std::erase_if(outages.probe_pages, is_elsewhere) > 0) outages.streak.clear();
    if (outages.probe_pages.empty()) outages.probe_pages = stored_start_pages(records, crawl, site_of(url));
    records.put_outages(site_of(url), outages);
  }
  for (const std::string& name : groups) records.put_rate_group(name, records.rate_group(name));
}

/// Returns the ids of the next batch of URLs. `position` is the last id of the previous one.
std::vector<UrlId> urls_after(const Snapshot& records, const std::string& position, std::size_t batch_size) {
  const UrlId last = records.counters().last_id;
  std::vector<UrlId> ids;
  for (auto id = static_cast<UrlId>(parse_integer(position).value_or(0));
       id < last && ids.size() < batch_size;)
    ids.push_back(++id);
  records.prefetch_records(ids, false);
  return ids;
}

/// Gives each site a queue of its own, where its rate group had one. The position is the last URL's id.
std::optional<std::string> to_format_2(KeyValues& /*stored*/, Transaction& records,
                                       const std::string& position, std::size_t batch_size) {
  if (position.empty()) move_outage_records(records);
  const std::vector<UrlId> ids = urls_after(records, position, batch_size);
  for (const UrlId id : ids) {
    const UrlRecord before = records.url(id);
    const QueueId site = hash64(site_of(require_url(before.url)));
    UrlRecord after = before;
    after.queue = before.listing ? listing_queue(site) : site;
    if (after.queue != before.queue) records.put_url(&before, after);
  }
  return ids.empty() ? std::nullopt : std::optional(std::to_string(ids.back()));
}

/// Adds a checksum to every record, and counts the pages from wikitext. The position is that of
/// ChecksumRange.
std::optional<std::string> to_format_3(KeyValues& stored, Transaction& records, const std::string& position,
                                       std::size_t batch_size) {
  constexpr std::size_t kMostBytes = 16 << 20;
  std::string first = position.empty() ? "" : position.substr(1) + '\0';
  for (std::size_t index = read_number(position.substr(0, 1)); index < kTableCount; ++index) {
    const Table table = kTables.at(index).table;
    std::vector<std::pair<std::string, std::string>> batch;
    std::size_t bytes = 0;
    std::uint64_t from_wikitext = 0;
    stored.scan_from(table, "", std::exchange(first, ""), [&](std::string_view key, std::string_view value) {
      if (!is_plain_value(table, key)) batch.emplace_back(key, with_checksum(table, key, value));
      bytes += value.size();
      if (table == Table::Pages && decode<PageHead>(value).source == Provenance::Dump) ++from_wikitext;
      return batch.size() < batch_size && bytes < kMostBytes;
    });
    for (const auto& [key, value] : batch) stored.put(table, key, value);
    if (from_wikitext > 0) {
      Counters counters = records.counters();
      counters.rendering.pages += from_wikitext;
      records.put_counters(counters);
    }
    if (!batch.empty()) return ChecksumRange::position_at(table, batch.back().first);
  }
  return std::nullopt;
}

/// Marks a store with a login as private. Counts the degraded pages, and outdates them, as they lack their
/// stand-ins. The position is the last page's id.
std::optional<std::string> to_format_4(KeyValues& /*stored*/, Transaction& records,
                                       const std::string& position, std::size_t batch_size) {
  if (position.empty() && records.is_private()) records.put_value("private", "1");
  Counters counters = records.counters();
  RenderState& state = counters.rendering;
  if (state.pages == 0 && position.empty() && !state.lists_changes) return std::nullopt;
  if (position.empty()) {
    state = state.without_pages();
    records.put_value("changed-inputs", "");  // Format 3 did not list when each input changed.
  }
  std::vector<PageHead> heads;
  records.scan_pages_after(static_cast<UrlId>(parse_integer(position).value_or(0)),
                           [&](const PageHead& head) {
                             heads.push_back(head);
                             return heads.size() < batch_size;
                           });
  for (PageHead& head : heads) {
    if (!is_from_wikitext(head.source)) continue;
    head.rendering = upgraded_rendering(head, [&] { return records.article(head); });
    if (head.rendering.is_degraded)
      std::tie(head.rendering.generation, head.rendering.inputs) = std::pair(0, RenderInputs::Anything);
    if (head.rendering.has_problems) records.put_page_head(head);
    state.count(head.rendering, 1);
  }
  records.put_counters(counters);
  return heads.empty() ? std::nullopt : std::optional(std::to_string(heads.back().id));
}

/// Rewrites the records of the sources and the URLs, each with the fields of its own kind. The position is
/// the last URL's id.
std::optional<std::string> to_format_5(KeyValues& stored, Transaction& records, const std::string& position,
                                       std::size_t batch_size) {
  if (position.empty()) records.put_counters(records.counters());
  const std::vector<UrlId> ids = urls_after(records, position, batch_size);
  for (const UrlId id : ids) {
    const std::string key = number_key(id);
    stored.put(Table::Urls, key, with_checksum(Table::Urls, key, encode(records.url(id))));
  }
  return ids.empty() ? std::nullopt : std::optional(std::to_string(ids.back()));
}

/// Empties the indexes of texts, as duplicates are now found when reading.
std::optional<std::string> to_format_6(KeyValues& stored, Transaction& /*records*/,
                                       const std::string& /*position*/, std::size_t /*batch_size*/) {
  for (const Table table : {Table::ByText, Table::Duplicates}) stored.clear(table);
  return std::nullopt;
}

/// The first leads from format 1 to 2.
constexpr std::array<Step, kStoreFormat - 1> kMigrations{to_format_2, to_format_3, to_format_4, to_format_5,
                                                         to_format_6};

/// Throws Error if a worker is running, as one of an older release would go on writing in its own format.
void require_no_workers(const Backend& store, const Snapshot& records, Instant now) {
  for (const WorkerRecord& worker : records.fleet().workers) {
    if (worker.expires <= now) continue;
    fail(fmt::format("the store {} needs an upgrade of its format, but the worker {} is running",
                     store.location(), worker.name),
         "Stop every worker; a killed one counts until its lease ends.");
  }
}

bool is_current(const KeyValues& stored, const std::string& location) {
  return read_format(stored, location) == kStoreFormat && !stored.get(Table::Values, kMigrationKey);
}

}  // namespace

Rendering upgraded_rendering(const PageHead& head, const std::function<Article()>& read_article) {
  Rendering rendering = head.rendering;
  if (head.extractor_version >= kFirstVersionWithDegradedPages) return rendering;
  rendering.is_degraded = rendering.errors > 0;
  if (!rendering.has_problems) return rendering;
  for (const RenderProblem& problem : read_article().render_problems) {
    rendering.is_degraded |= problem.kind != RenderProblem::Kind::Unanswered;
    rendering.lacks_shared_data |= problem.detail == "Wikidata" || problem.detail == "Commons data";
  }
  return rendering;
}

bool counts_renderings(const Snapshot& records) {
  constexpr std::int64_t kFirstFormat = 4;
  const auto format = parse_integer(records.value(kFormatKey));
  return format > kFirstFormat || (format == kFirstFormat && !records.has_value(kMigrationKey));
}

RenderState upgraded_render_state(const Snapshot& records) {
  const Counters all = records.counters();
  const bool may_have_wikitext = all.rendering.pages > 0 || all.rendering.has_templates ||
                                 !all_of_type<ImportedFile>(all.sources).empty();
  if (counts_renderings(records) || !may_have_wikitext) return all.rendering;
  RenderState state = all.rendering.without_pages();
  records.scan_all_pages([&](const PageHead& head) {
    if (is_from_wikitext(head.source))
      state.count(upgraded_rendering(head, [&] { return records.article(head); }), 1);
  });
  return state;
}

void upgrade_entries(const Snapshot& records, const PageHead& head, std::vector<Entry>& entries) {
  // Without the store's templates, stand-ins gave the labels.
  if (head.extractor_version >= kFirstVersionWithDegradedPages || !head.rendering.has_problems ||
      head.rendering.generation == Rendering::kFirstGeneration ||
      !records.counters().rendering.has_templates ||
      !upgraded_rendering(head, [&] { return records.article(head); }).is_degraded)
    return;
  for (Entry& entry : entries) {
    for (Sense& sense : entry.senses) sense.may_lack_labels = true;
  }
}

void migrate(Backend& store, std::size_t batch_size) {
  const std::string& location = store.location();
  if (is_current(*store.read_keys(), location)) return;
  log::info("upgrading {} to format {}, which older releases cannot read", location, kStoreFormat);
  for (bool is_done = false; !is_done;) {
    const Instant now = store.shared_time().value_or(Instant::max());
    store.write_keys([&](KeyValues& stored) {
      is_done = is_current(stored, location);  // Workers may be doing this together.
      if (is_done) return;
      const std::uint32_t format = read_format(stored, location);
      const std::optional<std::string> position(stored.get(Table::Values, kMigrationKey));
      const std::unique_ptr<Transaction> records = records_in(stored, location);
      if (!position) {
        // The format is raised first, so that older programs keep away from a half-migrated store.
        require_no_workers(store, *records, now);
        stored.put(Table::Values, kFormatKey, std::to_string(format + 1));
        stored.put(Table::Values, kMigrationKey, "");
      } else if (const auto next = kMigrations.at(format - 2)(stored, *records, *position, batch_size)) {
        stored.put(Table::Values, kMigrationKey, *next);
      } else {
        stored.erase(Table::Values, kMigrationKey);
      }
    });
  }
}

}  // namespace wikicrawl
