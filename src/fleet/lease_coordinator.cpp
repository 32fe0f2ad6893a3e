#include "fleet/lease_coordinator.h"

#include "base/error.h"
#include "engines/wikis.h"

namespace wikicrawl {
namespace {

/// Returns the rate groups that have queued URLs or are leased, plus the crawl's own groups not yet marked
/// finished.
RateGroupIds groups_with_work(const Snapshot& store, const WorkReport& report, FleetRecord& fleet) {
  RateGroupIds groups = report.find_queued(store);
  std::erase_if(fleet.finished, [&](const FleetRecord::Finished& finished) {
    return !report.own_groups.contains(finished.group) ||
           (finished.refusal.empty() && groups.contains(finished.group));
  });
  groups.insert(report.own_groups.begin(), report.own_groups.end());
  for (const FleetRecord::Finished& finished : fleet.finished) groups.erase(finished.group);
  for (const WorkerRecord& worker : fleet.workers) groups.insert(worker.groups.begin(), worker.groups.end());
  return groups;
}

}  // namespace

LeaseCoordinator::LeaseCoordinator(const Clock& clock, const Store& store, WorkerOptions options)
    : clock_(clock), store_(store), options_(std::move(options)) {
  options_.heartbeat = std::min(options_.heartbeat, options_.lease / 5);
}

void LeaseCoordinator::prepare() {
  prepared_at_ = clock_.now();
  store_time_ = store_.shared_time().value();
  const Seconds took = clock_.now() - prepared_at_;
  // A slow round trip would make the estimate worse.
  if (constexpr Seconds kQuick{0.05}; !has_committed_ || took < kQuick)
    clock_offset_ = store_time_ - prepared_at_ - (took / 2);
}

void LeaseCoordinator::merge_crawl(const Snapshot& store, CrawlRecord& crawl) {
  std::string bytes = store.value("crawl");
  if (bytes == merged_crawl_) return;
  merged_crawl_ = std::move(bytes);
  CrawlRecord merged = store.crawl();
  for (const auto list : {&CrawlRecord::start_urls, &CrawlRecord::sites, &CrawlRecord::public_sites,
                          &CrawlRecord::private_sites}) {
    for (const std::string& item : crawl.*list) add_once(merged.*list, item);
    crawl.*list = std::move(merged.*list);
  }
  for (const Wiki& wiki : crawl.wikis) learn_wiki(merged.wikis, wiki);
  crawl.wikis = std::move(merged.wikis);
}

bool LeaseCoordinator::join(Transaction& store, const CrawlSettings& settings) {
  FleetRecord fleet = live_fleet(store);
  const bool settings_differ = settings != store.crawl().settings;
  bool refresh_is_under_way = has_committed_;
  for (const WorkerRecord& worker : fleet.workers) {
    if (settings_differ && worker.name != options_.name) {
      fail_usage(fmt::format("the worker {} is running with other settings", worker.name),
                 "Give the same flags or only --resume. To change them, stop every worker; a killed one "
                 "counts until its lease ends.");
    }
    refresh_is_under_way |= worker.refreshes;
  }
  if (std::ranges::find(fleet.workers, options_.name, &WorkerRecord::name) == fleet.workers.end())
    fleet.workers.push_back({.name = options_.name, .refreshes = options_.refreshes});
  renew(fleet);
  fleet.finished.clear();  // A new run tries every site again.
  current_ = {.joins = ++fleet.joins};
  poison_ = {};
  store.put_fleet(fleet);
  return refresh_is_under_way;
}

void LeaseCoordinator::assign(Transaction& store, const WorkReport& report) {
  FleetRecord fleet = live_fleet(store);
  WorkerRecord& me = renew(fleet);
  me.activity = report.activity;
  std::erase_if(me.groups, [&](RateGroupId group) { return has(report.released, group); });
  for (const RateGroupId group : report.released) poison_.forget(group);

  next_ = current_;
  next_.renewed_at = prepared_at_;
  Assignment& assignment = next_.assignment;
  assignment.worker_has_joined = std::exchange(next_.joins, fleet.joins) != fleet.joins;
  if (!assignment.worker_has_joined)
    fleet.finished.insert(fleet.finished.end(), report.finished.begin(), report.finished.end());
  assignment.surplus -= std::min(assignment.surplus, report.released.size());
  if (report.has_new_sites || !report.released.empty() || prepared_at_ >= next_heartbeat()) {
    next_.last_balanced = prepared_at_;
    if (!report.is_last) balance(store, report, fleet, me);
  }
  assignment.groups = {me.groups.begin(), me.groups.end()};
  assignment.refusals.clear();
  for (const FleetRecord::Finished& finished : fleet.finished)
    add_once(assignment.refusals, finished.refusal);

  if (report.is_last) {
    std::erase_if(fleet.workers, [&](const WorkerRecord& worker) { return worker.name == options_.name; });
    store.put_activity(report.activity);
  }
  store.put_fleet(fleet);
}

void LeaseCoordinator::on_committed() {
  // The commit has saved the pacers of the groups that this worker held.
  for (const RateGroupId group : current_.assignment.groups) unsaved_pauses_.erase(group);
  current_ = next_;
  has_committed_ = true;
}

void LeaseCoordinator::take_over(RateGroupId group, PacerState& pacer, std::size_t most_uncommitted) {
  if (pacer.in_use) poison_.suspect(group, most_uncommitted);
  pacer.in_use = true;  // Wait one whole interval, as no two clocks agree to the millisecond.
  const auto pause = unsaved_pauses_.find(group);
  if (pause == unsaved_pauses_.end() || pause->second.hold_until <= pacer.hold_until) return;
  pacer.hold_until = pause->second.hold_until;
  pacer.hold_length = pause->second.hold_length;
}

bool LeaseCoordinator::may_send() const {
  // The remainder allows for the last request's latency and for clock drift.
  constexpr double kUsableShare = 0.9;
  return clock_.now() < current_.renewed_at + (options_.lease * kUsableShare);
}

FleetRecord LeaseCoordinator::live_fleet(const Snapshot& store) const {
  FleetRecord fleet = store.fleet();
  std::erase_if(fleet.workers, [&](const WorkerRecord& worker) { return worker.expires <= store_time_; });
  return fleet;
}

WorkerRecord& LeaseCoordinator::renew(FleetRecord& fleet) const {
  const auto me = std::ranges::find(fleet.workers, options_.name, &WorkerRecord::name);
  if (me == fleet.workers.end())
    throw LeaseLost("this worker's lease ran out, as it was frozen or cut off for longer than --lease");
  me->expires = store_time_ + options_.lease;
  return *me;
}

void LeaseCoordinator::balance(const Snapshot& store, const WorkReport& report, FleetRecord& fleet,
                               WorkerRecord& me) {
  RateGroupIds wanted = groups_with_work(store, report, fleet);
  limit_outside_groups(wanted, report.own_groups, {me.groups.begin(), me.groups.end()}, fleet.workers.size());
  RateGroupIds free = wanted;
  // If groups do not divide evenly, the busiest workers keep the extras, to avoid reassignment.
  std::size_t busier_workers = 0;
  for (const WorkerRecord& worker : fleet.workers) {
    for (const RateGroupId group : worker.groups) free.erase(group);
    busier_workers +=
        std::pair(worker.groups.size(), worker.name) > std::pair(me.groups.size(), me.name) ? 1 : 0;
  }
  const std::size_t share = (wanted.size() / fleet.workers.size()) +
                            (busier_workers < wanted.size() % fleet.workers.size() ? 1 : 0);
  for (auto group = free.begin(); group != free.end() && me.groups.size() < share; ++group)
    me.groups.push_back(*group);
  next_.assignment.surplus = me.groups.size() - std::min(me.groups.size(), share);
  next_.assignment.fleet_has_work = !wanted.empty();
}

}  // namespace wikicrawl
