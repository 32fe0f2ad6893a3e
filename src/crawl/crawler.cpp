#include "crawl/crawler.h"

#include "base/log.h"
#include "crawl/settings.h"
#include "crawl/start_urls.h"
#include "engines/sitemap.h"
#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

using End = CrawlResult::End;

/// How long a stopping run waits for its open requests, so that the next one need not repeat them.
constexpr Seconds kGrace{2};
constexpr std::size_t kAnswersInAGroupCommit = 32;
/// A commit can take this long, so it waits for a request that is due sooner.
constexpr Seconds kSlowCommit{0.05};
/// Keeps transactions small when new rules close much of the queue.
constexpr std::size_t kRefusalsInACommit = 256;
/// With many sites some request is always due, so an answer waits no longer than this.
constexpr Seconds kLongestCommitDelay{0.15};
constexpr int kTicksInAHeartbeat = 5;
constexpr std::size_t kMostOpenForOutside = 500;

ListingPlanner plan_for(const CrawlOptions& options, const Clock& clock) {
  return ListingPlanner(
      options.refresh ? std::optional(RefreshOptions{clock.unix_time(), options.max_age, options.upgrade})
                      : std::nullopt);
}

std::optional<TitleList> titles_of(const CrawlOptions& options) {
  return options.titles.empty() ? std::nullopt : std::optional(TitleList(options.titles));
}

}  // namespace

Crawler::Crawler(const CrawlDependencies& seams, CrawlRecord crawl, const CrawlOptions& options,
                 WorkerMemory& memory)
    : seams_(seams),
      options_(options),
      memory_(memory),
      crew_(seams.clock, seams.store, memory.name, Seconds(options.lease), seams.tick * kTicksInAHeartbeat,
            options.refresh, memory.has_joined),
      robots_(crawl.settings.agent),
      frontier_(seams.store, std::move(crawl), robots_, plan_for(options, seams.clock), titles_of(options),
                crew_),
      polite_settings_(polite_settings(frontier_.crawl().settings)),
      outside_(polite_settings_.max_attempts),
      deadline_(seams.clock.now() + Seconds(options.max_time.value_or(kNever))) {
  memory_.has_joined = true;
}

CrawlResult Crawler::run() {
  for (Instant next_report = seams_.clock.now();;) {
    learn_own_sites();
    if (commit_is_due()) commit(false);
    if (seams_.clock.now() >= next_report) {
      memory_.totals = progress();
      if (options_.on_progress) options_.on_progress(memory_.totals);
      next_report = seams_.clock.now() + seams_.tick;
    }
    if (const auto end = reason_to_stop()) return finish(*end);

    const RequestId started_before = last_request_;
    const bool work_is_left = must_commit_ || take_turns() || (crew_.is_shared() && crew_.fleet_is_busy());
    if (commit_is_due()) {
      // Lets a request leave first, and answers come in while a long list of titles is queued.
      if (last_request_ != started_before || frontier_.has_plans()) wait_until(seams_.clock.now());
      continue;
    }
    if (!work_is_left && jobs_.empty()) return finish(End::Complete);
    const Instant next_commit =
        answers_since_commit_ > 0 && oldest_uncommitted_ + kLongestCommitDelay > seams_.clock.now()
            ? oldest_uncommitted_ + kLongestCommitDelay
            : Instant::max();
    wait_until(std::min({next_report, deadline_, planned_start_, next_commit, crew_.next_heartbeat()}));
  }
}

std::optional<Instant> Crawler::start_requests(Site& site) {
  if (!site.is_outside) site.check_give_up_timeout(seams_.clock.now());
  while (site.blocked().empty()) {
    if (site.is_outside && jobs_.size() >= kMostOpenForOutside) return Instant::max();
    std::optional<Job> job = next_job(site);
    if (!job) break;
    const Instant now = seams_.clock.now();
    const std::optional<Url> robots = robots_.request_due(job->request.url, now);
    if (robots) job->kind = Job::Kind::Robots;
    if (robots && rate_group_of(*robots) != site.name())
      job->not_before = earliest_hop_to(rate_group_of(*robots));
    const std::optional<Instant> allowed = site.next_start(job->goes_alone(), now);
    if (!allowed || !has_pages_to_spend()) return Instant::max();
    if (job->is_outside &&
        outside_.refuses_to_wait(job->request.url, std::max(*allowed, job->not_before) - now))
      continue;
    if (std::max(*allowed, job->not_before) > now) return std::max(*allowed, job->not_before);
    if (!crew_.may_send() || !is_cleared(*job)) return Instant::max();
    const Url url = robots.value_or(job->request.url);
    start(std::move(*job), url);
  }
  return std::nullopt;
}

std::optional<Crawler::Job> Crawler::next_job(Site& site) {
  if (auto job = awaited_robots_job(site)) return job;
  while (frontier_.outcomes().size() < kRefusalsInACommit) {
    std::optional<UrlRecord> queued = frontier_.next(site.id());
    if (!queued || site.next_listing() <= seams_.clock.now()) {
      if (auto listing = frontier_.next(listing_queue(site.id()))) queued = std::move(listing);
    }
    if (const ProbePage* witness = site.health().probe_due(queued.has_value())) {
      Job probe{Job::Kind::Probe, {require_url(witness->url), false, witness->is_wiki}, 0, &site};
      if (frontier_.judge(probe.request.url, Depth::start()).accepted()) return probe;
      site.health().forget_probe_page(witness->url, frontier_.outcomes());
    } else if (queued) {
      Job job = job_for(*queued, site);
      const Decision decision = judge(job, *queued);
      const bool is_deadly =
          queued->unanswered_tries >= polite_settings_.max_attempts && queued->id != doubted_.page;
      if (decision.accepted() && !is_deadly) return job;
      frontier_.lease(queued->id, site.id());
      frontier_.outcomes().push_back(
          decision.accepted() ? UrlUpdate{queued->id, Failed{counted(queued->unanswered_tries, "worker") +
                                                                 " died or froze while fetching it",
                                                             true}}
                              : UrlUpdate{queued->id, Rejected{{decision.skip, decision.reason}}});
    } else {
      break;
    }
    must_commit_ = true;
  }
  return std::nullopt;
}

Decision Crawler::judge(const Job& job, const UrlRecord& queued) const {
  const Url& url = job.request.url;
  if (job.listing) return frontier_.judge_listing(url, queued.listing);
  Decision decision = frontier_.judge(url, queued.depth);
  if (!job.is_outside || !decision.accepted()) return decision;
  if (!is_loopback(url.host) && polite_settings_.contact.empty())
    return {SkipReason::Unreachable, "a host that is not loopback takes --contact"};
  const std::string trouble = outside_.why_given_up(url);
  return trouble.empty() ? decision : Decision{SkipReason::Unreachable, trouble};
}

Crawler::Job Crawler::job_for(const UrlRecord& queued, Site& site) const {
  Job job{Job::Kind::Page, {require_url(queued.url)}, queued.id, &site};
  if (queued.listing != ListingKind::None) {
    job.kind = Job::Kind::Listing;
    job.listing = frontier_.listing_context(queued);
    job.not_before = site.next_listing();
    return job;
  }
  job.is_outside = queued.is_outside();
  job.is_in_doubt = site.pages_in_doubt > 0 || queued.unanswered_tries > 0;
  job.request.is_start = queued.depth.is_start();
  job.request.expects_wiki = queued.expects_wiki;
  job.request.times_put_back = queued.times_put_back();
  if (queued.answered_at != 0) {
    // A wiki's page that has answered before must not be replaced by a page that is none.
    const std::optional<PageHead> stored = frontier_.snapshot()->page(queued.url);
    job.request.expects_wiki |= stored && stored->revision;
    if (stored && queued.conditional) job.request.validators = stored->validators;
  }
  return job;
}

std::optional<Crawler::Job> Crawler::awaited_robots_job(Site& site) const {
  for (const std::string& origin : frontier_.plan().awaiting_robots()) {
    const Url url = require_url(origin);
    if (rate_group_of(url) == site.name() && robots_.rules(url) == nullptr)
      return Job{Job::Kind::Robots, {url}, 0, &site};
  }
  return std::nullopt;
}

bool Crawler::has_pages_to_spend() const {
  const std::uint64_t at_most = memory_.pages_stored + jobs_.size() + answers_since_commit_;
  return !options_.max_pages || at_most < *options_.max_pages;
}

bool Crawler::is_cleared(const Job& job) {
  if (job.kind != Job::Kind::Page || !job.is_in_doubt) return true;
  if (doubted_.page == job.url_id) return !must_commit_;
  const auto is_doubted = [&](const auto& open) {
    return open.second.kind == Job::Kind::Page && open.second.is_in_doubt;
  };
  const bool is_taken = doubted_.page != 0 && doubted_.site != job.site->id() &&
                        doubted_.since + kSlowCommit * 10 > seams_.clock.now();
  if (is_taken || std::ranges::any_of(jobs_, is_doubted)) return false;
  doubted_ = {job.site->id(), job.url_id, seams_.clock.now()};
  frontier_.outcomes().push_back({job.url_id, Attempting{}});
  must_commit_ = true;
  return false;
}

void Crawler::start(Job job, const Url& url) {
  const RequestId id = ++last_request_;
  job.started = seams_.clock.now();
  job.unix_time = seams_.clock.unix_time();
  if (!job.goes_alone()) frontier_.lease(job.url_id, job.site->id());
  if (job.kind == Job::Kind::Page && job.is_in_doubt) {
    doubted_ = {};
    job.site->pages_in_doubt -= std::min<std::size_t>(job.site->pages_in_doubt, 1);
  }
  frontier_.count_request();
  job.site->on_started(id, job.goes_alone(), job.started);
  if (job.kind == Job::Kind::Listing) job.site->on_listing_started();
  const bool is_page = job.kind == Job::Kind::Page || job.kind == Job::Kind::Probe;
  seams_.fetcher.start({id, url, is_page, job.listing ? kMaxSitemapBytes : kMaxBodyBytes,
                        is_page ? job.request.validators : Strings{}, must_be_public(url, frontier_.crawl()),
                        [this] { return crew_.may_send(); }});
  job.asked = url;
  note_hop(job);
  jobs_.emplace(id, std::move(job));
}

void Crawler::wait_until(Instant moment) {
  FetchEvents events = seams_.fetcher.wait(std::max(moment - seams_.clock.now(), Seconds(0)));
  for (const RequestId id : events.sent) {
    jobs_.at(id).site->on_sent(id, seams_.clock.now());
    note_hop(jobs_.at(id));
  }
  for (const Response& head : events.error_heads) on_error_head(head);
  for (Response& response : events.finished) on_response(std::move(response));
  for (ParserPool::Result& result : seams_.reader.collect()) on_answer(result.id, std::move(result.answer));
}

void Crawler::on_error_head(const Response& head) {
  const Job& job = jobs_.at(head.id);
  job.site->on_error_head(head, job.started, seams_.clock.now(), seams_.clock.unix_time());
  if (is_rate_limit(head)) frontier_.count_rate_limit();
  must_commit_ |= is_rate_limit(head);
  memory_.pauses[job.site->id()] = job.site->pacer();
}

void Crawler::on_response(Response response) {
  const RequestId id = response.id;
  const Job& job = jobs_.at(id);
  log::debug("{}: {}{}", response.summary(), job.kind == Job::Kind::Robots ? "robots.txt for " : "",
             job.request.url.str());
  job.site->on_received(response, job.is_outside);
  frontier_.learn_address(job.asked, response.address);
  frontier_.traffic().count_answer(response.error == FetchError::None ? response.status : 0,
                                   seams_.clock.now() - job.started);
  if (job.is_outside) outside_.on_response(job.request.url, response);

  if (job.kind == Job::Kind::Robots) {
    on_robots(job, response);
    jobs_.erase(id);
  } else if (job.kind == Job::Kind::Listing) {
    jobs_.at(id).took = seams_.clock.now() - job.started;
    jobs_.at(id).limit_was_counted = is_rate_limit(response);
    seams_.reader.submit(
        id, [time = job.unix_time, response = std::move(response), context = job.listing.value()] {
          return classify_listing(context, response, time);
        });
  } else if (needs_parsing(response)) {
    seams_.reader.submit(id, [request = job.request, response = std::move(response), time = job.unix_time,
                              pipeline = pipeline_]() mutable {
      return classify_page(request, std::move(response), time, *pipeline);
    });
  } else {
    on_answer(id, classify_page(job.request, std::move(response), job.unix_time, *pipeline_));
  }
}

void Crawler::on_robots(const Job& job, const Response& response) {
  Site& site = *job.site;
  const Instant now = seams_.clock.now();
  // A good answer proves nothing about the wiki, as a front server may give it.
  if (const std::string error = robots_.on_response(job.request.url, response, now); !error.empty()) {
    site.on_bad_answer("robots.txt: " + error, job.started, now);
    if (job.is_outside) outside_.on_robots_failure(job.request.url, error);
  }
  for (RobotsCache::Update& update : robots_.take_updates()) frontier_.add_robots(std::move(update));
  if (!robots_.request_due(job.request.url, now)) {
    site.set_crawl_delay(robots_.crawl_delay(site.name()));
    if (std::string reason = job.is_outside ? "" : closed_start(frontier_, site.id()); !reason.empty())
      site.block(std::move(reason));
  }
  site.on_answered();
  must_commit_ = true;
}

void Crawler::on_answer(RequestId id, ClassifiedResponse answer) {
  const Job job = std::move(jobs_.extract(id).mapped());
  Site& site = *job.site;
  OutageDetector& health = site.health();
  const Instant now = seams_.clock.now();
  const bool was_down = health.in_outage();
  const bool usable =
      answer.kind == ClassifiedResponse::Kind::Page || answer.kind == ClassifiedResponse::Kind::Final;
  const std::string reason = answer.reason;

  if (job.kind == Job::Kind::Listing) {
    site.on_listing_answered(!usable, job.took, now);
    must_commit_ = true;
    if (answer.kind == ClassifiedResponse::Kind::RateLimited && !job.limit_was_counted) {
      site.on_busy(answer.retry_after, job.started, now);
      frontier_.count_rate_limit();
    }
  }
  if (answer.parse_time) frontier_.traffic().parse.add(*answer.parse_time);
  if (job.kind == Job::Kind::Probe) {
    health.on_probe(answer, frontier_.outcomes());
  } else if (job.is_outside) {
    const std::int64_t time = answer.answered_at;
    frontier_.outcomes().push_back({job.url_id, OutsideHosts::result_of(std::move(answer)), time});
  } else {
    frontier_.learn_from(job.request, answer);
    health.on_page(job.url_id, job.request.url.str(), std::move(answer), job.started, now,
                   frontier_.outcomes());
  }
  if (usable && !health.in_outage()) {
    site.on_good_answer(job.started, now);
  } else {
    site.on_bad_answer(reason, job.started, now);
    must_commit_ = true;
  }
  site.on_answered();
  if (answers_since_commit_++ == 0) oldest_uncommitted_ = now;
  must_commit_ |= job.is_in_doubt;

  if (was_down && !health.in_outage()) log::info("{} answers again", site.name());
  if (!was_down && health.in_outage() && site.blocked().empty()) {
    log::warn("{} seems to be down ({}); trying on, ever more slowly", site.name(), reason);
  }
}

bool Crawler::commit_is_due() const {
  if (must_commit_ || frontier_.has_plans() || seams_.clock.now() >= crew_.next_heartbeat()) return true;
  if (answers_since_commit_ == 0) return false;
  const Instant now = seams_.clock.now();
  const Seconds least_interval = frontier_.crawl().settings.min_interval;
  if ((!jobs_.empty() || sites_.size() > 1) && least_interval > kSlowCommit * 2 &&
      planned_start_ < now + kSlowCommit && now < oldest_uncommitted_ + kLongestCommitDelay)
    return false;
  return jobs_.empty() || answers_since_commit_ >= kAnswersInAGroupCommit ||
         std::ranges::none_of(sites_, [&](const Site& site) { return site.is_racing(now); });
}

std::optional<End> Crawler::reason_to_stop() const {
  if (options_.stop != nullptr && options_.stop->load()) return End::Stopped;
  if (!crew_.is_shared() && std::ranges::all_of(sites_, [](const Site& site) {
        return site.is_outside || !site.blocked().empty();
      }))
    return End::Blocked;
  const bool spent = options_.max_pages && memory_.pages_stored >= *options_.max_pages;
  return spent || seams_.clock.now() >= deadline_ ? std::optional(End::Paused) : std::nullopt;
}

CrawlResult Crawler::finish(End end) {
  planned_start_ = Instant::max();
  for (const Instant last = seams_.clock.now() + kGrace; !jobs_.empty() && seams_.clock.now() < last;) {
    wait_until(last);
    if (commit_is_due()) commit(false);
  }
  commit(false);
  Strings reasons = crew_.refusals();
  for (const Site& site : sites_) add_once(reasons, site.blocked());
  if (reasons.empty() && frontier_.counters().queued == 0) {
    try {
      add_once(reasons, fruitless_start(frontier_));
    } catch (const Error&) {
      commit(true);
      throw;
    }
    if (end == End::Paused && !frontier_.has_plans() && frontier_.plan().awaiting_robots().empty())
      end = End::Complete;
  }
  frontier_.set_blocked(join(reasons, " "));
  commit(true);
  if (!reasons.empty() && end != End::Stopped) end = End::Blocked;
  return {end, frontier_.crawl().blocked, progress()};
}

CrawlProgress Crawler::progress() {
  const Instant now = seams_.clock.now();
  CrawlProgress progress;
  progress.pages = frontier_.pages();
  progress.queued = frontier_.counters().queued;
  progress.failed = frontier_.counters().failed;
  progress.requests_per_second = rate_.update(now, last_request_ - jobs_.size());
  if (progress.requests_per_second > 0) {
    progress.seconds_left = static_cast<double>(progress.queued) / progress.requests_per_second;
  }
  progress.waiting = activity().waiting;
  return progress;
}

}  // namespace wikicrawl
