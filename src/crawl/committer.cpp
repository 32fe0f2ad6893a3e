#include "crawl/committer.h"

#include "crawl/advice.h"
#include "frontier/results.h"
#include "frontier/review.h"

namespace wikicrawl {
namespace {

void save_robots_file(CrawlTransaction& txn, const RobotsFile& file) {
  const auto before = txn.store.robots(file.origin);
  if (before && before->text == file.text) return;
  txn.store.put_robots(file.origin, {file.text});
  if (!before) return;
  reconsider(txn, [prefix = file.origin + "/"](const UrlRecord& record) {
    return record.skip == SkipReason::Robots && record.url.starts_with(prefix);
  });
}

/// Returns whether the crawl has gained a site. Format 1 could add a site and leave its start URL outside, so
/// that counts too.
bool has_new_site(const Snapshot& store, const CrawlRecord& crawl) {
  return store.crawl().sites != crawl.sites ||
         std::ranges::any_of(crawl.start_urls, [&](const std::string& url) {
           const UrlId id = store.find_url(url);
           return id != 0 && store.url(id).is_outside();
         });
}

}  // namespace

Committer::Committer(const CrawlDependencies& world, CrawlState& state, OpenGroups& groups,
                     std::optional<RefreshOptions> refresh)
    : world_(world),
      state_(state),
      groups_(groups),
      rules_{[&state](const Url& url, Depth depth) { return state.judge(url, depth); },
             state.crawl.settings.max_attempts, &state.crawl, &seen_},
      planner_(refresh) {}

void Committer::write(const std::function<void(CrawlTransaction&)>& change) {
  world_.coordinator.prepare();
  std::vector<std::pair<log::Level, std::string>> log_lines;
  bool has_run = false;
  world_.store.write([&](Transaction& store) {
    if (std::exchange(has_run, true)) seen_.clear();
    world_.coordinator.merge_crawl(store, state_.crawl);
    CrawlTransaction txn(store, rules_);
    change(txn);
    txn.save();
    store.put_crawl(state_.crawl);
    log_lines = std::move(txn.log_lines);
  });
  for (const auto& [level, line] : log_lines) log::write(level, line);
}

void Committer::begin_run(const std::optional<TitleList>& titles) {
  write([&](CrawlTransaction& txn) {
    const CrawlRecord& crawl = state_.crawl;
    const bool refresh_is_under_way = world_.coordinator.join(txn.store, crawl.settings);
    const CrawlSettings before = txn.store.crawl().settings;
    if (has_new_site(txn.store, crawl)) move_inside(txn, crawl.sites);
    for (const std::string& url : crawl.start_urls) txn.queue.add_start(url);
    apply_new_settings(txn, before, crawl);
    planner_.begin_run(txn, before, crawl.settings, refresh_is_under_way, world_.clock.unix_time());
    if (titles) save_titles(txn, *titles);
  });
}

bool Committer::write_batch(CrawlTransaction& txn, const std::set<QueueId>& own_queues) const {
  const PendingBatch& batch = state_.batch;
  if (batch.met_new_site) move_inside(txn, state_.crawl.sites);
  for (const RobotsFile& file : batch.robots_files) save_robots_file(txn, file);
  // Until now, the new wiki's URLs were judged by their shape alone.
  if (batch.met_new_wiki)
    reconsider(txn, [&](const UrlRecord& record) {
      return (!record.answered || record.skip == SkipReason::Namespace) && own_queues.contains(record.queue);
    });

  std::vector<UrlId> ids;
  for (const UrlUpdate& update : batch.updates) ids.push_back(update.id);
  txn.store.prefetch_records(ids, true);
  bool affects_plan = false;
  for (const UrlUpdate& update : batch.updates) {
    const UrlRecord record = txn.store.url(update.id);
    affects_plan |= record.listing.has_value() || record.depth.is_start();
    record_result(txn, update);
  }

  txn.counters.traffic.add(batch.traffic);
  txn.counters.requests += batch.requests;
  txn.counters.rate_limited += batch.rate_limits;
  return batch.plan_is_due || affects_plan || !batch.robots_files.empty();
}

std::uint64_t Committer::commit(bool is_last) {
  const Instant began = world_.clock.now();
  if (began >= world_.coordinator.next_heartbeat())
    state_.queue.invalidate_all();  // Other workers add URLs too.
  const WorkReport report = groups_.report(is_last);
  const std::set<QueueId> own_queues = groups_.own_queues();
  std::optional<ListingPlanner> planner;
  bool has_more_to_plan = false;
  std::uint64_t pages_stored = 0;

  write([&](CrawlTransaction& txn) {
    planner = planner_;
    has_more_to_plan = write_batch(txn, own_queues) && planner->advance(txn, state_.crawl, state_.robots,
                                                                        own_queues, world_.clock.unix_time());
    world_.coordinator.assign(txn.store, report);
    groups_.save(txn.store, is_last);
    for (const QueueId queue : txn.urls.changed_queues()) state_.queue.invalidate(queue);
    state_.counters = txn.counters;
    state_.pages = txn.store.page_count() - txn.counters.outside_pages;
    pages_stored = txn.pages_stored;
  });

  if (const std::string advice = has_advised_ ? "" : advice_on_long_queue(state_.crawl, state_.counters);
      !advice.empty()) {
    log::info("{}", advice);
    has_advised_ = true;
  }
  planner_ = std::move(planner).value();
  state_.awaiting_robots = planner_.awaiting_robots();
  world_.coordinator.on_committed();
  for (const UrlUpdate& update : state_.batch.updates) state_.queue.release(update.id);
  state_.batch = {.plan_is_due = has_more_to_plan || world_.coordinator.assignment().worker_has_joined};
  state_.batch.traffic.commit.add(world_.clock.now() - began);
  groups_.on_committed(is_last);
  return pages_stored;
}

}  // namespace wikicrawl
