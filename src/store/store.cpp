#include "store/store.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/hash.h"
#include "store/errors.h"
#include "store/migrations.h"
#include "store/pages_by_url.h"
#include "store/record_format.h"
#include "store/schema.h"

namespace wikicrawl {
namespace {

/// Bounds a walk along redirects, whatever the store holds.
constexpr int kMostSteps = 64;

std::string site_key(std::string_view name) { return "site " + std::string(name); }
std::string robots_key(std::string_view origin) { return "robots " + std::string(origin); }

template <typename Record>
void put_record(Transaction& store, std::string_view name, const Record& record) {
  const std::string before = store.value(name);
  const std::string after = encode(record);
  if (before == after) return;
  require_known_fields<Record>(before);
  store.put_value(name, after);
}

std::string settings_key(const Wiki& wiki) { return "settings " + wiki.layout.base.str(); }

}  // namespace

CrawlRecord Snapshot::crawl() const { return decode<CrawlRecord>(value("crawl")); }
bool Snapshot::is_private() const {
  return !value("private").empty() || crawl().settings.login.has_credentials();
}
void Transaction::put_crawl(const CrawlRecord& record) {
  if (identity().empty()) put_new_identity();
  if (record.settings.login.has_credentials()) put_value("private", "1");
  put_record(*this, "crawl", record);
}

WikiSettings Snapshot::wiki_settings(const Wiki& wiki) const {
  return decode<WikiSettings>(value(settings_key(wiki)));
}
void Transaction::put_wiki_settings(const Wiki& wiki, const WikiSettings& settings) {
  put_record(*this, settings_key(wiki), settings);
}

Counters Snapshot::counters() const { return decode<Counters>(value("counters")); }
void Transaction::put_counters(const Counters& counters) { put_record(*this, "counters", counters); }

RenderState Snapshot::render_state() const { return upgraded_render_state(*this); }

RateGroupRecord Snapshot::rate_group(std::string_view name) const {
  return decode<RateGroupRecord>(value(site_key(name)));
}
void Transaction::put_rate_group(std::string_view name, const RateGroupRecord& record) {
  put_record(*this, site_key(name), record);
}

std::optional<RobotsRecord> Snapshot::robots(std::string_view origin) const {
  const std::string bytes = value(robots_key(origin));
  return bytes.empty() ? std::nullopt : std::optional(decode<RobotsRecord>(bytes));
}
void Transaction::put_robots(std::string_view origin, const RobotsRecord& record) {
  put_record(*this, robots_key(origin), record);
}

FleetRecord Snapshot::fleet() const { return decode<FleetRecord>(value("fleet")); }
void Transaction::put_fleet(const FleetRecord& record) { put_record(*this, "fleet", record); }

std::vector<TemplateEdit> Snapshot::template_edits() const {
  return decode<std::vector<TemplateEdit>>(value("template-edits"));
}

void Transaction::add_template_edits(const std::vector<TemplateEdit>& edits) {
  constexpr std::size_t kMostKept = 2000;
  std::vector<TemplateEdit> all = template_edits();
  for (TemplateEdit edit : std::span(edits).last(std::min(edits.size(), kMostKept))) {
    const auto is_same = [&](const TemplateEdit& known) {
      return known.hash == edit.hash && known.time == edit.time && edit.time != 0;
    };
    edit.number = all.empty() ? 1 : all.back().number + 1;
    if (std::ranges::none_of(all, is_same)) all.push_back(std::move(edit));
  }
  all.erase(all.begin(), all.end() - static_cast<std::ptrdiff_t>(std::min(all.size(), kMostKept)));
  put_record(*this, "template-edits", all);
}

ActivityRecord Snapshot::activity() const {
  const std::vector<WorkerRecord> workers = fleet().workers;
  ActivityRecord all = decode<ActivityRecord>(workers.empty() ? value("activity") : "");
  for (const WorkerRecord& worker : workers) {
    const ActivityRecord& own = worker.activity;
    if (all.waiting.empty() && !worker.groups.empty())
      std::tie(all.waiting, all.noted_at) = std::tie(own.waiting, own.noted_at);
    all.waits_until = std::max(all.waits_until, own.waits_until);
    all.unresponsive_count += own.unresponsive_count;
    all.unresponsive.insert(all.unresponsive.end(), own.unresponsive.begin(), own.unresponsive.end());
  }
  return all;
}
void Transaction::put_activity(const ActivityRecord& record) { put_record(*this, "activity", record); }

void Transaction::put_new_identity() { put_value("identity", random_hex(8)); }

void Snapshot::for_each_in_state(UrlState state, const std::function<void(const UrlRecord&)>& visit) const {
  constexpr std::size_t kAtOnce = 1000;
  const std::vector<UrlId> ids = urls_in_state(state);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i % kAtOnce == 0)
      prefetch_records(std::span(ids).subspan(i, std::min(kAtOnce, ids.size() - i)), false);
    visit(url(ids[i]));
  }
}

void Snapshot::count_page(std::uint64_t& count) const {
  constexpr std::uint64_t kPagesBetweenCalls = 64;
  if (watcher_ && count % kPagesBetweenCalls == 0) watcher_(count);
  ++count;
}

void Snapshot::scan_pages(const std::function<void(const PageHead&)>& visit) const {
  scan_sites([&](const PageHead& head) {
    if (filter_.shows_id(head.id)) visit(head);
  });
}

void Snapshot::scan_sites(const std::function<void(const PageHead&)>& visit) const {
  std::uint64_t count = 0;
  scan_all_pages([&](const PageHead& head) {
    count_page(count);
    if (filter_.shows_site(head)) visit(head);
  });
}

void Snapshot::for_each_page(const std::function<void(const PageHead&)>& visit) const {
  PagesByUrl pages(*this);
  std::uint64_t count = 0;
  while (const std::optional<PageHead> head = pages.next()) {
    count_page(count);
    visit(*head);
  }
}

UrlRecord Snapshot::resolve_redirects(UrlId id) const {
  UrlRecord record = url(id);
  for (int step = 0; record.state == UrlState::Redirect && step < kMostSteps; ++step)
    record = url(record.target);
  return record;
}

std::string Snapshot::linking_page(const UrlRecord& record) const {
  UrlId id = record.referrer;
  for (int step = 0; id != 0 && step < kMostSteps; ++step) {
    UrlRecord referrer = url(id);
    if (referrer.state != UrlState::Redirect || referrer.referrer == 0) return std::move(referrer.url);
    id = referrer.referrer;
  }
  return "";
}

Article Snapshot::article(const PageHead& head) const {
  return unpack_text(head, page_part(head.id, PagePart::Text));
}

Article Snapshot::structured_article(const PageHead& head) const {
  return unpack_text(head, page_part(head.id, PagePart::Text), Blocks::With);
}

std::vector<Entry> Snapshot::brief_entries(const PageHead& head) const {
  std::vector<Entry> entries =
      unpack_brief_entries(head, head.entry_count == 0 ? "" : page_part(head.id, PagePart::Entries));
  upgrade_entries(*this, head, entries);
  return entries;
}

std::vector<Entry> Snapshot::entries(const PageHead& head) const {
  return unpack_entries(head, head.entry_count == 0 ? "" : page_part(head.id, PagePart::Entries));
}

}  // namespace wikicrawl
