#include "crawl/open_groups.h"

#include "base/log.h"
#include "crawl/settings.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

RateGroupRecord shifted(RateGroupRecord record, Seconds offset) {
  for (Instant* moment : {&record.pacer.last_request, &record.pacer.hold_until, &record.next_listing})
    *moment += offset;
  return record;
}

std::string refusals_in(const RateGroup& group) {
  Strings reasons;
  for (const Site& site : group.sites) add_once(reasons, site.blocked());
  return join(reasons, " ");
}

/// A farm can have thousands of outside sites, each with a few pages. The group keeps at least one.
void close_finished_sites(RateGroup& group, const std::vector<const SiteDirectory::Entry*>& with_work) {
  if (group.sites.size() == 1) return;
  StringSet names;
  for (const SiteDirectory::Entry* entry : with_work) names.insert(entry->site);
  for (auto site = group.sites.begin(); site != group.sites.end() && group.sites.size() > 1;)
    site = site->is_busy() || names.contains(site->name()) ? std::next(site) : group.sites.erase(site);
}

}  // namespace

OpenGroups::OpenGroups(const CrawlDependencies& world, CrawlState& state)
    : world_(world), state_(state), polite_settings_(polite_settings(state.crawl.settings)) {}

void OpenGroups::update_own_sites() {
  if (!directory_.add_own(state_.crawl.sites)) return;
  has_new_sites_ = true;
  ++state_.batch.decisions;
}

std::set<QueueId> OpenGroups::own_queues() const {
  std::set<QueueId> queues;
  for (const RateGroup& group : groups_) {
    for (const Site& site : group.sites) {
      if (!site.is_outside) queues.insert(site.queue());
    }
  }
  return queues;
}

bool OpenGroups::all_are_blocked() const {
  std::size_t blocked = 0;
  for (const RateGroup& group : groups_) {
    for (const Site& site : group.sites) blocked += !site.is_outside && !site.blocked().empty() ? 1 : 0;
  }
  return blocked == directory_.own_site_count() && !world_.coordinator.releases_own_groups();
}

ActivityRecord OpenGroups::activity() const {
  const Instant now = world_.clock.now();
  ActivityRecord activity = state_.outside_hosts.activity();
  activity.noted_at = world_.clock.unix_time();
  for (const RateGroup& group : groups_) {
    const double wait = std::clamp((group.pacer.next_start() - now).count(), 0.0, 1e9);
    activity.waits_until =
        std::max(activity.waits_until, activity.noted_at + static_cast<std::int64_t>(wait));
    if (activity.waiting.empty()) activity.waiting = group.why_waiting(now);
    for (const Site& site : group.sites) {
      if (site.is_outside || site.why_down().empty()) continue;
      ++activity.unresponsive_count;
      activity.unresponsive.insert(activity.unresponsive.begin(), {site.name(), site.why_down()});
    }
  }
  if (groups_.empty() && world_.coordinator.assignment().fleet_has_work)
    activity.waiting = "standing by, as other workers have every site with work left";
  return activity;
}

WorkReport OpenGroups::report(bool is_last) {
  const PendingBatch& batch = state_.batch;
  WorkReport report{
      .own_groups = directory_.own_groups(),
      .released = std::exchange(without_work_, {}),
      .activity = activity(),
      .has_new_sites = std::exchange(has_new_sites_, false),
      .may_have_new_outside_hosts = state_.crawl.settings.scope.links == LinkScope::Follow &&
                                    (!batch.updates.empty() || batch.plan_is_due || batch.is_urgent()),
      .is_last = is_last,
      .find_queued = [this](const Snapshot& store) { return directory_.scan_queues(store); }};
  for (const RateGroup& group : groups_) {
    if (!group.is_releasable) continue;
    report.released.push_back(group.id());
    if (!group.is_draining) report.finished.push_back({group.id(), refusals_in(group)});
  }
  return report;
}

void OpenGroups::save(Transaction& store, bool is_last) const {
  for (const RateGroup& group : groups_) {
    const bool closing = is_last || group.is_releasable;
    if (!closing && !group.has_changed()) continue;
    for (const Site& site : group.sites) {
      if (!site.is_outside) store.put_outages(site.name(), site.outages.record());
    }
    store.put_rate_group(
        group.name(), shifted(group.record(closing, world_.clock.now()), world_.coordinator.clock_offset()));
  }
}

void OpenGroups::on_committed(bool is_last) {
  for (RateGroup& group : groups_) group.on_committed();
  if (is_last) return;
  close_released();
  drain_surplus();
  open_assigned();
}

RateGroupRecord OpenGroups::load(const Snapshot& store, const std::string& name) const {
  return shifted(store.rate_group(name), -world_.coordinator.clock_offset());
}

void OpenGroups::close_released() {
  std::erase_if(groups_, [&](const RateGroup& group) {
    if (!group.is_releasable) return false;
    for (const Site& site : group.sites) state_.queue.release_site(site.queue());
    if (!group.is_outside()) state_.robots.forget(group.name());
    return true;
  });
}

void OpenGroups::drain_surplus() {
  const Assignment& assignment = world_.coordinator.assignment();
  auto staying = static_cast<std::size_t>(std::ranges::count(groups_, false, &RateGroup::is_draining));
  const std::size_t share = assignment.groups.size() - assignment.surplus;
  for (auto group = groups_.rbegin(); group != groups_.rend() && staying > share; ++group) {
    if (!std::exchange(group->is_draining, true)) --staying;
  }
}

void OpenGroups::open_assigned() {
  update_own_sites();
  const RateGroupIds& assigned = world_.coordinator.assignment().groups;
  std::map<RateGroupId, std::vector<const SiteDirectory::Entry*>> sites;
  for (const RateGroupId id : assigned) sites[id];
  directory_.for_each([&](const SiteDirectory::Entry& entry) {
    if (const auto found = sites.find(hash64(entry.rate_group)); found != sites.end())
      found->second.push_back(&entry);
  });
  std::map<RateGroupId, RateGroup*> open;
  for (RateGroup& group : groups_) open[group.id()] = &group;

  std::unique_ptr<Snapshot> store;  // Most commits open nothing, and a snapshot costs round trips.
  for (const auto& [id, entries] : sites) {
    RateGroup* group = open[id];
    if (group != nullptr) close_finished_sites(*group, entries);
    if (group == nullptr && entries.empty()) without_work_.push_back(id);
    if (group == nullptr) ++state_.batch.decisions;  // Its pacer is saved as in use before its first request.
    for (const SiteDirectory::Entry* entry : entries) {
      const auto is_open = [&, queue = hash64(entry->site)](const Site& site) {
        return site.queue() == queue && site.is_outside == entry->is_outside;
      };
      if (group != nullptr && std::ranges::any_of(group->sites, is_open)) continue;
      if (!store) store = world_.store.snapshot();
      if (group == nullptr) group = &open_group(*store, *entry);
      open_site(*store, *group, *entry);
    }
  }
  if (store) state_.robots.shrink([&](const std::string& name) { return assigned.contains(hash64(name)); });
}

RateGroup& OpenGroups::open_group(const Snapshot& store, const SiteDirectory::Entry& first_site) {
  const std::string& name = first_site.rate_group;
  const CrawlSettings& settings =
      first_site.is_outside && !first_site.is_loopback ? polite_settings_ : state_.crawl.settings;
  RateGroupRecord saved = load(store, name);
  world_.coordinator.take_over(hash64(name), saved.pacer, RateGroup::most_uncommitted_requests(settings));
  saved.pacer.in_use |= last_redirects_.contains(name);
  log::debug("taking up {}", name);
  const auto place =
      first_site.is_outside ? groups_.end() : std::ranges::find_if(groups_, &RateGroup::is_outside);
  return *groups_.emplace(place, name, settings, saved, world_.clock.now());
}

void OpenGroups::open_site(const Snapshot& store, RateGroup& group, const SiteDirectory::Entry& entry) {
  state_.batch.plan_is_due |= !entry.is_outside;
  if (const auto site = std::ranges::find(group.sites, entry.site, &Site::name); site != group.sites.end()) {
    site->is_outside = entry.is_outside;
    return;
  }
  const auto start_urls =
      entry.is_outside ? 0
                       : std::ranges::count(state_.crawl.start_urls, entry.site,
                                            [](const std::string& url) { return site_of(require_url(url)); });
  group.sites.emplace_back(entry.site, entry.is_outside, store.outages(entry.site), start_urls,
                           world_.clock.now());
}

Instant OpenGroups::next_start_in(const std::string& rate_group) const {
  if (const auto open = std::ranges::find(groups_, rate_group, &RateGroup::name); open != groups_.end())
    return open->pacer.next_start();
  PacerState state = load(*world_.store.snapshot(), rate_group).pacer;
  if (const auto last = last_redirects_.find(rate_group); last != last_redirects_.end())
    state.last_request = std::max(state.last_request, last->second);
  state.in_use = false;
  return Pacer({polite_settings_.min_interval, polite_settings_.max_interval}, state, world_.clock.now(), 0)
      .next_start();
}

void OpenGroups::on_request_into(const std::string& rate_group) {
  last_redirects_[rate_group] = world_.clock.now();
  if (const auto open = std::ranges::find(groups_, rate_group, &RateGroup::name); open != groups_.end())
    open->pacer.request_sent(world_.clock.now());
}

}  // namespace wikicrawl
