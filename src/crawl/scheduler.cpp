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
  if (group.asleep_until > world_.clock.now() && group.is_outside()) return WaitUntil{group.asleep_until};
  return next_for(group, group.sites.front(), capacity);
}

Scheduler::Step Scheduler::next_for(RateGroup& group, Site& site, const Capacity& capacity) {
  constexpr std::size_t kMostOpenForOutside = 500;
  if (!site.is_outside) site.check_give_up_timeout(state_.crawl.settings.give_up_after, world_.clock.now());
  if (!site.blocked().empty()) return Idle{};
  if (site.is_outside && capacity.open_requests >= kMostOpenForOutside) return WaitUntil{};

  while (std::optional<Task> task = picker_.next(group, site, world_.clock.now())) {
    const Instant now = world_.clock.now();
    const Instant not_before = prepare(*task, group, now);
    const std::optional<Instant> paced = group.next_start(now);
    if (!paced || !site.may_start(must_run_alone(*task)) || !capacity.may_fetch_more) return WaitUntil{};
    const Instant start = std::max(*paced, not_before);
    if (is_for_outside_url(*task) && state_.outside_hosts.gives_up_for_wait(subject_of(*task), start - now))
      continue;
    if (start > now) return WaitUntil{start};
    if (!coordinator_admits(*task, group)) return WaitUntil{};
    return Start{std::move(*task), &group, &site};
  }
  return Idle{};
}

Instant Scheduler::prepare(Task& task, const RateGroup& group, Instant now) const {
  const Instant not_before =
      std::holds_alternative<ListingTask>(task) ? group.listing_pacer.next_start() : Instant();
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
