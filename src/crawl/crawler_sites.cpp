// The part of the crawl loop that takes up sites and gives them back.
#include "base/log.h"
#include "crawl/crawler.h"
#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

SiteRecord shifted(SiteRecord record, Seconds by) {
  for (Instant* moment : {&record.pacer.last_request, &record.pacer.hold_until, &record.next_listing})
    *moment += by;
  return record;
}

}  // namespace

void Crawler::learn_own_sites() {
  const Strings& authorities = frontier_.crawl().sites;
  if (std::exchange(authorities_seen_, authorities.size()) == authorities.size()) return;
  for (const std::string& authority : authorities) {
    const std::string budget = rate_group_of_authority(authority);
    own_sites_.emplace(hash64(budget), budget);
    if (const auto open = std::ranges::find(sites_, budget, &Site::name);
        open != sites_.end() && std::exchange(open->is_outside, false))
      frontier_.take_site(open->id());
    looks_for_work_ = must_commit_ = true;
  }
}

Instant Crawler::earliest_hop_to(const std::string& budget) const {
  if (const auto open = std::ranges::find(sites_, budget, &Site::name); open != sites_.end())
    return open->earliest_start();
  PacerState state = shifted(frontier_.snapshot()->site(budget), -crew_.skew()).pacer;
  if (const auto hop = last_hops_.find(budget); hop != last_hops_.end())
    state.last_request = std::max(state.last_request, hop->second);
  state.in_use = false;
  return Pacer({polite_settings_.min_interval, polite_settings_.max_interval}, state, seams_.clock.now(), 0)
      .next_start();
}

void Crawler::note_hop(const Job& job) {
  if (job.kind != Job::Kind::Robots) return;
  const std::string budget = rate_group_of(job.asked);
  if (budget == job.site->name()) return;
  last_hops_[budget] = seams_.clock.now();
  if (const auto open = std::ranges::find(sites_, budget, &Site::name); open != sites_.end())
    open->on_hop(seams_.clock.now());
}

void Crawler::open_site(SiteId id, const Snapshot& snapshot) {
  const CrawlRecord& crawl = frontier_.crawl();
  const auto own = own_sites_.find(id);
  const UrlId first = own == own_sites_.end() ? snapshot.first_queued(id, [](UrlId) { return false; }) : 0;
  const Url url = first != 0 ? require_url(snapshot.url(first).url) : Url{};
  const bool is_outside = own == own_sites_.end();
  if (is_outside && (first == 0 || hash64(rate_group_of(url)) != id)) {
    unopened_.push_back(id);
    return;
  }
  const std::string budget = is_outside ? rate_group_of(url) : own->second;
  SiteRecord saved = shifted(snapshot.site(budget), -crew_.skew());
  const bool was_abandoned = crew_.is_shared() && saved.pacer.in_use;
  saved.pacer.in_use |= last_hops_.contains(budget);
  saved.pacer.in_use |= crew_.is_shared();  // No two clocks agree to the millisecond.
  if (const auto pause = memory_.pauses.find(id);
      pause != memory_.pauses.end() && pause->second.hold_until > saved.pacer.hold_until) {
    saved.pacer.hold_until = pause->second.hold_until;
    saved.pacer.hold_length = pause->second.hold_length;
  }
  const auto start_urls =
      is_outside ? 0 : std::ranges::count(crawl.start_urls, budget, [](const std::string& start) {
        return rate_group_of(require_url(start));
      });
  Site& site =
      *sites_.emplace(is_outside ? sites_.end() : std::ranges::find(sites_, true, &Site::is_outside), budget,
                      is_outside && !is_loopback(url.host) ? polite_settings_ : crawl.settings, saved,
                      start_urls, seams_.clock.now());
  site.is_outside = is_outside;
  if (was_abandoned) site.pages_in_doubt = site.most_pages_in_progress();
  if (!is_outside) frontier_.take_site(id);
  if (crew_.is_shared()) log::debug("taking up {}", budget);
}

void Crawler::follow_crew() {
  std::set<SiteId> missing = crew_.sites();
  std::size_t staying = 0;
  for (auto site = sites_.begin(); site != sites_.end();) {
    if (site->is_ready_to_go) {
      frontier_.give_up_site(site->id());
      if (crew_.is_shared() && !site->is_outside) robots_.forget(site->name());
      site = sites_.erase(site);
      continue;
    }
    missing.erase(site->id());
    staying += site->is_leaving ? 0 : 1;
    ++site;
  }
  const std::size_t share = crew_.sites().size() - crew_.surplus();
  for (auto site = sites_.rbegin(); site != sites_.rend() && staying > share; ++site) {
    if (!std::exchange(site->is_leaving, true)) --staying;
  }
  if (missing.empty()) return;
  learn_own_sites();
  const auto snapshot = frontier_.snapshot();
  for (const SiteId id : missing) open_site(id, *snapshot);
  robots_.forget_unless([&](const std::string& budget) { return crew_.sites().contains(hash64(budget)); });
  must_commit_ = true;  // Marks their pacers as in use before the first request.
}

bool Crawler::take_turns() {
  bool work_is_left = false;
  planned_start_ = Instant::max();
  for (Site& site : sites_) {
    const bool sleeps = site.is_outside && site.asleep_until > seams_.clock.now();
    std::optional<Instant> again = Instant::max();
    if (!site.is_leaving) again = sleeps ? site.asleep_until : start_requests(site);
    if (again && again != Instant::max()) site.asleep_until = *again;
    work_is_left |= again.has_value();
    planned_start_ = std::min(planned_start_, again.value_or(planned_start_));

    const bool is_quiet = !site.is_busy() && frontier_.outcomes().empty() && !frontier_.has_plans();
    site.is_ready_to_go = is_quiet && (site.is_leaving || (!again && (site.is_outside || crew_.is_shared())));
    must_commit_ |= site.is_ready_to_go;
  }
  return work_is_left;
}

void Crawler::commit(bool closing) {
  Crew::Report report{{}, std::exchange(unopened_, {}), {}, activity(), closing};
  for (const auto& [id, budget] : own_sites_) report.own_sites.insert(id);
  for (const Site& site : sites_) {
    if (site.is_ready_to_go) report.given_back.push_back(site.id());
    if (site.is_ready_to_go && !site.is_leaving) report.finished.push_back({site.id(), site.blocked()});
    if (site.is_ready_to_go && doubted_.site == site.id()) doubted_ = {};
  }
  const bool follows = frontier_.crawl().settings.scope.links == LinkScope::Follow;
  looks_for_work_ |= follows && (!frontier_.outcomes().empty() || frontier_.has_plans() || must_commit_) &&
                     !crew_.is_shared();
  if (seams_.clock.now() >= crew_.next_heartbeat()) frontier_.forget_queue();  // Other workers add to it too.

  const Instant began = seams_.clock.now();
  crew_.prepare();
  frontier_.commit([&](Transaction& transaction) {
    crew_.take_part(transaction, report, looks_for_work_);
    for (const Site& site : sites_) {
      const bool lets_go = closing || site.is_ready_to_go;
      if (lets_go || site.has_changed())
        transaction.put_site(site.name(), shifted(site.record(lets_go, seams_.clock.now()), crew_.skew()));
    }
  });
  crew_.on_committed();
  if (crew_.must_plan_again()) frontier_.plan_again();
  frontier_.traffic().commit.add(seams_.clock.now() - began);
  for (Site& site : sites_) site.on_committed();
  for (const Site& site : sites_) memory_.pauses.erase(site.id());
  memory_.pages_stored += frontier_.pages_stored_in_last_commit();
  answers_since_commit_ = 0;
  looks_for_work_ = must_commit_ = false;
  if (!closing) follow_crew();
}

ActivityRecord Crawler::activity() const {
  ActivityRecord activity = outside_.activity();
  activity.noted_at = seams_.clock.unix_time();
  for (const Site& site : sites_) {
    const double wait = std::clamp((site.earliest_start() - seams_.clock.now()).count(), 0.0, 1e9);
    activity.waits_until =
        std::max(activity.waits_until, activity.noted_at + static_cast<std::int64_t>(wait));
    if (activity.waiting.empty() && site.blocked().empty())
      activity.waiting = site.why_waiting(seams_.clock.now());
    const bool is_down =
        !site.trouble().empty() && (site.health().in_outage() || !site.health().has_answered());
    if (site.is_outside || !is_down) continue;
    ++activity.unresponsive_count;
    activity.unresponsive.insert(activity.unresponsive.begin(), {site.name(), site.trouble()});
  }
  if (sites_.empty() && crew_.is_shared())
    activity.waiting = "standing by, as other workers have every site with work left";
  return activity;
}

}  // namespace wikicrawl
