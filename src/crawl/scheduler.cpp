#include "crawl/scheduler.h"

#include "model/rate_group.h"

namespace wikicrawl {

Scheduler::Step Scheduler::next(const Capacity& capacity) {
  if (!cursor_) cursor_ = groups_.all().begin();
  for (auto& group = *cursor_; group != groups_.all().end(); ++group) {
    Step step = next_in(*group, capacity);
    if (std::holds_alternative<Start>(step)) return step;
    finish_turn(*group, step);
  }
  cursor_.reset();
  const std::optional<Instant> earliest = std::exchange(earliest_, std::nullopt);
  return earliest ? Step(WaitUntil{*earliest}) : Idle{};
}

Scheduler::Step Scheduler::next_in(RateGroup& group, const Capacity& capacity) {
  if (group.is_draining) return WaitUntil{};
  if (group.asleep_until > world_.clock.now() && group.sites.size() == 1 && group.is_outside())
    return WaitUntil{group.asleep_until};
  for (Site& site : group.sites) {
    if (site.is_outside) continue;
    const bool has_work = state_.counters.queued > 0 || !state_.awaiting_robots.empty();
    site.check_give_up_timeout(state_.crawl.settings.give_up_after,
                               has_work ? group.pacer.state().hold_until : Instant(), world_.clock.now());
  }
  return group.sites.size() == 1 ? next_for(group, group.sites.front(), capacity)
                                 : next_of_several(group, capacity);
}

/// Sites take turns, the crawl's own first. Failing ones come last until the group is back at full speed, or
/// their errors would keep it slow for the others.
Scheduler::Step Scheduler::next_of_several(RateGroup& group, const Capacity& capacity) {
  const bool is_slowed = group.pacer.interval() > group.pacer.least_interval();
  std::vector<Site*> sites;
  for (Site& site : group.sites) sites.push_back(&site);
  std::ranges::stable_sort(sites, {}, [&](const Site* site) {
    return std::tuple(is_slowed && site->is_failing(), site->is_outside, site->last_start());
  });

  std::optional<Instant> earliest;
  for (Site* site : sites) {
    Step step = next_for(group, *site, capacity);
    if (std::holds_alternative<Start>(step)) return step;
    const auto* wait = std::get_if<WaitUntil>(&step);
    if (wait == nullptr) continue;
    // If the group has to wait, so do its other sites.
    const Instant paced = group.next_start(world_.clock.now()).value_or(Instant::max());
    if (paced > world_.clock.now()) return WaitUntil{paced};
    earliest = std::min(earliest.value_or(Instant::max()), wait->moment);
  }
  return earliest ? Step(WaitUntil{*earliest}) : Idle{};
}

Scheduler::Step Scheduler::next_for(RateGroup& group, Site& site, const Capacity& capacity) {
  constexpr std::size_t kMostOpenForOutside = 500;
  if (!site.blocked().empty()) return Idle{};
  if (site.is_outside && capacity.open_requests >= kMostOpenForOutside) return WaitUntil{};

  while (std::optional<Task> task = picker_.next(group, site, world_.clock.now())) {
    const Instant now = world_.clock.now();
    const Instant not_before = prepare(*task, group, now);
    const std::optional<Instant> paced = group.next_start(now);
    if (!paced || !site.may_start(must_run_alone(*task) || state_.session.is_on_trial(subject_of(*task))) ||
        !capacity.may_fetch_more)
      return WaitUntil{};
    const Instant start = std::max({*paced, not_before, group.sites.size() > 1 ? site.retry_at() : now});
    if (is_for_outside_url(*task) && state_.outside_hosts.gives_up_for_wait(subject_of(*task), start - now))
      continue;
    if (start > now) return WaitUntil{start};
    if (!coordinator_admits(*task, group)) return WaitUntil{};
    return Start{std::move(*task), &group, &site};
  }
  return Idle{};
}

Instant Scheduler::prepare(Task& task, const RateGroup& group, Instant now) const {
  const Instant not_before = follows_api_rules(task) ? group.listing_pacer.next_start() : Instant();
  std::optional<RobotsTask> robots = state_.robots.task_before(subject_of(task), now);
  if (!robots) return not_before;
  robots->is_outside = is_for_outside_url(task);
  const std::string target_group = rate_group_of(robots->url);
  task = std::move(*robots);
  return target_group == group.name() ? not_before : groups_.next_start_in(target_group);
}

bool Scheduler::coordinator_admits(const Task& task, const RateGroup& group) {
  const auto* page = std::get_if<PageTask>(&task);
  return world_.coordinator.may_send() &&
         (page == nullptr || world_.coordinator.admit(*page, group.id(), state_.batch));
}

void Scheduler::finish_turn(RateGroup& group, const Step& step) {
  const auto* wait = std::get_if<WaitUntil>(&step);
  if (wait != nullptr) earliest_ = std::min(earliest_.value_or(Instant::max()), wait->moment);
  if (wait != nullptr && wait->moment != Instant::max()) group.asleep_until = wait->moment;

  // What is still to be committed may give the group more work.
  PendingBatch& batch = state_.batch;
  const bool is_quiet = !group.is_busy() && batch.updates.empty() && !batch.plan_is_due;
  const bool is_done = wait == nullptr && (group.is_outside() || world_.coordinator.releases_own_groups());
  group.is_releasable = is_quiet && (group.is_draining || is_done);
  if (group.is_releasable) ++batch.decisions;
}

}  // namespace wikicrawl
