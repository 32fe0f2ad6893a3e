#include "crawl/crawl_loop.h"

#include "crawl/policies/commit_policy.h"
#include "crawl/start_urls.h"

namespace wikicrawl {
namespace {

using End = CrawlResult::End;

std::optional<RefreshOptions> refresh_of(const CrawlOptions& options, const Clock& clock) {
  if (!options.refresh) return std::nullopt;
  return RefreshOptions{clock.unix_time(), options.max_age, options.upgrade};
}

}  // namespace

CrawlLoop::CrawlLoop(const CrawlDependencies& world, CrawlRecord crawl, const CrawlOptions& options,
                     RunTotals& totals)
    : world_(world),
      options_(options),
      totals_(totals),
      deadline_(world.clock.now() + Seconds(options.max_time.value_or(kNever))),
      state_(world.store, std::move(crawl), world.credentials),
      committer_(world_, state_, groups_, refresh_of(options, world.clock)) {
  committer_.begin_run(options.titles.empty() ? std::nullopt
                                              : std::optional(TitleList(options.titles, options.whole_wiki)));
}

CrawlResult CrawlLoop::run() {
  for (Instant next_report = world_.clock.now();;) {
    groups_.update_own_sites();
    if (commit_due()) commit();
    if (world_.clock.now() >= next_report) {
      totals_.progress = progress();
      if (options_.on_progress) options_.on_progress(totals_.progress);
      next_report = world_.clock.now() + world_.tick;
    }
    if (const auto end = reason_to_stop()) return finish(*end);

    const std::uint64_t sent_before = dispatcher_.requests_sent();
    const bool has_work = state_.batch.is_urgent() || start_requests();
    if (commit_due()) {
      // Let a new request leave first, and let responses in while a long list of titles is queued.
      if (dispatcher_.requests_sent() != sent_before || state_.batch.plan_is_due)
        dispatcher_.wait_until(world_.clock.now());
    } else if (!has_work && dispatcher_.open_requests() == 0) {
      return finish(End::Complete);
    } else {
      dispatcher_.wait_until(
          std::min({next_report, deadline_, next_start_, commit_deadline(state_.batch, world_.clock.now()),
                    world_.coordinator.next_heartbeat()}));
    }
  }
}

bool CrawlLoop::start_requests() {
  while (true) {
    const std::size_t open = dispatcher_.open_requests();
    const std::uint64_t most_pages = totals_.pages_stored + open + state_.batch.responses;
    Scheduler::Step step = scheduler_.next({open, most_pages < options_.max_pages.value_or(UINT64_MAX)});
    if (auto* start = std::get_if<Scheduler::Start>(&step)) {
      dispatcher_.send(std::move(*start));
      continue;
    }
    const auto* wait = std::get_if<Scheduler::WaitUntil>(&step);
    next_start_ = wait != nullptr ? wait->moment : Instant::max();
    return wait != nullptr || world_.coordinator.assignment().fleet_has_work;
  }
}

bool CrawlLoop::commit_due() const {
  const Instant now = world_.clock.now();
  const bool is_racing =
      std::ranges::any_of(groups_.all(), [&](const RateGroup& group) { return group.is_racing(now); });
  return commit_is_due(state_.batch,
                       {dispatcher_.open_requests(), groups_.all().size(), is_racing, next_start_,
                        world_.coordinator.next_heartbeat(), state_.crawl.settings.min_interval},
                       now);
}

std::optional<End> CrawlLoop::reason_to_stop() const {
  if (world_.should_stop()) return End::Stopped;
  if (groups_.all_are_blocked()) return End::Blocked;
  const bool has_enough = totals_.pages_stored >= options_.max_pages.value_or(UINT64_MAX);
  return has_enough || world_.clock.now() >= deadline_ ? std::optional(End::Paused) : std::nullopt;
}

CrawlResult CrawlLoop::finish(End end) {
  // Wait a moment for the open requests, so that the next run need not repeat them.
  constexpr Seconds kGrace{2};
  next_start_ = Instant::max();
  for (const Instant last = world_.clock.now() + kGrace;
       dispatcher_.open_requests() > 0 && world_.clock.now() < last;) {
    dispatcher_.wait_until(last);
    if (commit_due()) commit();
  }
  commit();

  Strings reasons = world_.coordinator.assignment().refusals;
  for (const RateGroup& group : groups_.all()) {
    for (const Site& site : group.sites) add_once(reasons, site.blocked());
  }
  if (reasons.empty() && state_.counters.queued == 0) {
    try {
      add_once(reasons, why_start_led_nowhere(*world_.store.snapshot(), state_));
    } catch (const Error&) {
      commit(true);
      throw;
    }
    if (end == End::Paused && !state_.batch.plan_is_due && state_.awaiting_robots.empty())
      end = End::Complete;
  }
  state_.crawl.blocked = join(reasons, " ");
  commit(true);
  if (!reasons.empty() && end != End::Stopped) end = End::Blocked;
  return {end, state_.crawl.blocked, progress()};
}

CrawlProgress CrawlLoop::progress() {
  CrawlProgress progress{state_.pages, state_.counters.queued, state_.counters.failed_or_missing()};
  progress.requests_per_second =
      rate_.update(world_.clock.now(), dispatcher_.requests_sent() - dispatcher_.open_requests());
  if (progress.requests_per_second > 0)
    progress.seconds_left = static_cast<double>(progress.queued) / progress.requests_per_second;
  progress.waiting = groups_.activity().waiting;
  return progress;
}

}  // namespace wikicrawl
