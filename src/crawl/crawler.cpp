#include "crawl/crawler.h"

#include "base/log.h"
#include "crawl/settings.h"
#include "crawl/start_urls.h"
#include "discovery/sitemap.h"
#include "pacing/budget.h"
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
/// Further outside sites wait in the store until one of these is done.
constexpr std::size_t kMostOutsideSites = 2000;
constexpr std::size_t kMostOpenForOutside = 200;

ListingPlan plan_for(const CrawlOptions& options, const Clock& clock) {
  return ListingPlan(options.refresh ? std::optional(ListingPlan::Refresh{clock.unix_time(), options.max_age,
                                                                          options.upgrade})
                                     : std::nullopt);
}

std::optional<TitleList> titles_of(const CrawlOptions& options) {
  return options.titles.empty() ? std::nullopt : std::optional(TitleList(options.titles));
}

}  // namespace

Crawler::Crawler(const CrawlSeams& seams, CrawlRecord crawl, const CrawlOptions& options)
    : seams_(seams),
      options_(options),
      robots_(crawl.settings.agent),
      frontier_(seams.store, std::move(crawl), robots_, plan_for(options, seams.clock), titles_of(options)),
      polite_settings_(polite_settings(frontier_.crawl().settings)),
      outside_(polite_settings_.max_attempts),
      deadline_(seams.clock.now() + Seconds(options.max_time.value_or(kNever))) {}

CrawlResult Crawler::run() {
  for (Instant next_report = seams_.clock.now();;) {
    add_new_sites();
    add_outside_sites();
    if (commit_is_due()) commit(false);
    if (seams_.clock.now() >= next_report) {
      if (options_.on_progress) options_.on_progress(progress());
      next_report = seams_.clock.now() + seams_.tick;
    }
    if (const auto end = reason_to_stop()) return finish(*end);

    const RequestId started_before = last_request_;
    const bool work_is_left = take_turns();
    if (commit_is_due()) {
      // Lets a request leave first, and answers come in while a long list of titles is queued.
      if (last_request_ != started_before || frontier_.has_plans()) wait_until(seams_.clock.now());
      continue;
    }
    if (!work_is_left && jobs_.empty() && !queue_may_have_new_sites_) return finish(End::Complete);
    wait_until(queue_may_have_new_sites_ ? seams_.clock.now()
                                         : std::min({next_report, deadline_, planned_start_}));
  }
}

bool Crawler::take_turns() {
  bool work_is_left = false;
  planned_start_ = Instant::max();
  for (auto site = sites_.begin(); site != sites_.end();) {
    const bool sleeps = site->is_outside && site->asleep_until > seams_.clock.now();
    const std::optional<Instant> again = sleeps ? site->asleep_until : start_requests(*site);
    if (again && again != Instant::max()) site->asleep_until = *again;
    work_is_left |= again.has_value();
    planned_start_ = std::min(planned_start_, again.value_or(planned_start_));
    const bool is_done = site->is_outside && !again && !site->has_changed() && frontier_.outcomes().empty();
    queue_may_have_new_sites_ |= is_done;
    site = is_done ? sites_.erase(site) : std::next(site);
  }
  return work_is_left;
}

void Crawler::add_outside_sites() {
  if (!std::exchange(queue_may_have_new_sites_, false)) return;
  std::unordered_set<SiteId> known;
  for (const Site& site : sites_) known.insert({site.id(), listing_lane(site.id())});
  const auto snapshot = frontier_.snapshot();
  std::size_t room =
      kMostOutsideSites - static_cast<std::size_t>(std::ranges::count(sites_, true, &Site::is_outside));
  for (const auto& [site, id] :
       room > 0 ? snapshot->queue_heads() : std::vector<std::pair<SiteId, UrlId>>{}) {
    if (room == 0 || known.contains(site)) continue;
    const UrlRecord record = snapshot->url(id);
    if (!record.is_outside()) continue;
    const Url url = require_url(record.url);
    sites_
        .emplace_back(budget_of(url), is_loopback(url.host) ? frontier_.crawl().settings : polite_settings_,
                      snapshot->site(budget_of(url)), 0, seams_.clock.now())
        .is_outside = true;
    --room;
    must_commit_ = true;
  }
  robots_.forget_unless([&](const std::string& budget) { return known.contains(hash64(budget)); });
}

void Crawler::add_new_sites() {
  const CrawlRecord& crawl = frontier_.crawl();
  for (; authorities_seen_ < crawl.sites.size(); ++authorities_seen_) {
    const std::string budget = budget_of_site(crawl.sites[authorities_seen_]);
    if (const auto known = std::ranges::find(sites_, budget, &Site::name); known != sites_.end()) {
      known->is_outside = false;
      continue;
    }
    const auto start_urls = std::ranges::count(
        crawl.start_urls, budget, [](const std::string& url) { return budget_of(require_url(url)); });
    sites_.emplace(std::ranges::find(sites_, true, &Site::is_outside), budget, crawl.settings,
                   frontier_.snapshot()->site(budget), start_urls, seams_.clock.now());
    must_commit_ = true;  // Marks its pacer as in use before the first request.
  }
}

std::optional<Instant> Crawler::start_requests(Site& site) {
  if (!site.is_outside) site.check_patience(seams_.clock.now());
  while (site.blocked().empty()) {
    if (site.is_outside && jobs_.size() >= kMostOpenForOutside) return Instant::max();
    std::optional<Job> job = next_job(site);
    if (!job) break;
    const Instant now = seams_.clock.now();
    const std::optional<Url> robots = robots_.request_due(job->request.url, now);
    if (robots) job->kind = Job::Kind::Robots;
    const std::optional<Instant> allowed = site.next_start(job->goes_alone(), now);
    if (!allowed || !has_pages_to_spend()) return Instant::max();
    if (job->is_outside && outside_.refuses_to_wait(job->request.url, *allowed - now)) continue;
    if (std::max(*allowed, job->not_before) > now) return std::max(*allowed, job->not_before);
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
      if (auto listing = frontier_.next(listing_lane(site.id()))) queued = std::move(listing);
    }
    if (const Witness* witness = site.health().probe_due(queued.has_value())) {
      Job probe{Job::Kind::Probe, {require_url(witness->url), false, witness->is_wiki}, 0, &site};
      if (frontier_.judge(probe.request.url, 0).accepted()) return probe;
      site.health().forget_witness(witness->url, frontier_.outcomes());
    } else if (queued) {
      Job job = job_for(*queued, site);
      const Decision decision = judge(job, *queued);
      if (decision.accepted()) return job;
      frontier_.lease(queued->id);
      frontier_.outcomes().push_back({queued->id, Outcome::Kind::Refused, decision.reason, decision.skip});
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
  const Decision decision = frontier_.judge(url, queued.depth);
  if (!job.is_outside || !decision.accepted()) return decision;
  if (!is_loopback(url.host) && polite_settings_.contact.empty())
    return {skip::kUnreachable, "a host that is not loopback takes --contact"};
  const std::string trouble = outside_.why_given_up(url);
  return trouble.empty() ? decision : Decision{skip::kUnreachable, trouble};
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
  job.request.is_start = queued.depth == 0;
  job.request.expects_wiki = queued.expects_wiki;
  job.request.times_put_back =
      queued.rank - std::min(queued.rank, queued.conditional ? kRecheckRank : queued.depth);
  if (queued.answered_at != 0) {
    // A wiki's page that has answered before must not be replaced by a page that is none.
    const std::optional<PageHead> stored = frontier_.snapshot()->page(queued.url);
    job.request.expects_wiki |= stored && stored->revision;
    if (stored && queued.conditional) job.request.validators = stored->validators;
  }
  return job;
}

std::optional<Crawler::Job> Crawler::awaited_robots_job(Site& site) const {
  for (const std::string& origin : frontier_.plan().awaiting_rules()) {
    const Url url = require_url(origin);
    if (budget_of(url) == site.name() && robots_.rules(url) == nullptr)
      return Job{Job::Kind::Robots, {url}, 0, &site};
  }
  return std::nullopt;
}

bool Crawler::has_pages_to_spend() const {
  const std::uint64_t at_most = frontier_.pages_stored_in_this_run() + jobs_.size() + answers_since_commit_;
  return !options_.max_pages || at_most < *options_.max_pages;
}

void Crawler::start(Job job, const Url& url) {
  const RequestId id = ++last_request_;
  job.started = seams_.clock.now();
  job.request.unix_time = seams_.clock.unix_time();
  if (!job.goes_alone()) frontier_.lease(job.url_id);
  frontier_.count_request();
  job.site->on_started(id, job.goes_alone(), job.started);
  if (job.kind == Job::Kind::Listing) job.site->on_listing_started();
  const bool is_page = job.kind == Job::Kind::Page || job.kind == Job::Kind::Probe;
  seams_.fetcher.start({id, url, is_page, job.listing ? kMaxSitemapBytes : kMaxBodyBytes,
                        is_page ? job.request.validators : Strings{},
                        must_be_public(url, frontier_.crawl())});
  job.asked = url;
  jobs_.emplace(id, std::move(job));
}

void Crawler::wait_until(Instant moment) {
  FetchEvents events = seams_.fetcher.wait(std::max(moment - seams_.clock.now(), Seconds(0)));
  for (const RequestId id : events.sent) jobs_.at(id).site->on_sent(id, seams_.clock.now());
  for (const Response& head : events.error_heads) on_error_head(head);
  for (Response& response : events.finished) on_response(std::move(response));
  for (PageReader::Result& result : seams_.reader.collect()) on_answer(result.id, std::move(result.answer));
}

void Crawler::on_error_head(const Response& head) {
  const Job& job = jobs_.at(head.id);
  job.site->on_error_head(head, job.started, seams_.clock.now(), seams_.clock.unix_time());
  if (is_rate_limit(head)) frontier_.count_rate_limit();
  must_commit_ |= is_rate_limit(head);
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

  const CrawlSettings& settings = frontier_.crawl().settings;
  if (job.kind == Job::Kind::Robots) {
    on_robots(job, response);
    jobs_.erase(id);
  } else if (job.kind == Job::Kind::Listing) {
    jobs_.at(id).took = seams_.clock.now() - job.started;
    jobs_.at(id).limit_was_counted = is_rate_limit(response);
    seams_.reader.submit(
        id, [request = job.request, response = std::move(response), context = job.listing.value()] {
          return read_listing_answer(request, response, context);
        });
  } else if (needs_parsing(response)) {
    seams_.reader.submit(id, [request = job.request, response = std::move(response), settings]() mutable {
      return read_answer(request, std::move(response), settings);
    });
  } else {
    on_answer(id, read_answer(job.request, std::move(response), settings));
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
  for (RobotsKeeper::Update& update : robots_.take_updates()) frontier_.add_robots(std::move(update));
  if (!robots_.request_due(job.request.url, now)) {
    site.set_crawl_delay(robots_.crawl_delay(site.name()));
    if (std::string reason = job.is_outside ? "" : closed_start(frontier_, site.id()); !reason.empty())
      site.block(std::move(reason));
  }
  site.on_answered();
  must_commit_ = true;
}

void Crawler::on_answer(RequestId id, Answer answer) {
  const Job job = std::move(jobs_.extract(id).mapped());
  Site& site = *job.site;
  SiteHealth& health = site.health();
  const Instant now = seams_.clock.now();
  const bool was_down = health.in_outage();
  const bool usable = answer.kind == Answer::Kind::Page || answer.kind == Answer::Kind::Settled;
  const std::string reason = answer.outcome.reason;

  if (job.kind == Job::Kind::Listing) {
    site.on_listing_answered(!usable, job.took, now);
    must_commit_ = true;
    if (answer.kind == Answer::Kind::RateLimited && !job.limit_was_counted) {
      site.on_busy(answer.retry_after, job.started, now);
      frontier_.count_rate_limit();
    }
  }
  if (answer.parse_time) frontier_.traffic().parse.add(*answer.parse_time);
  if (job.kind == Job::Kind::Probe) {
    health.on_probe(answer, frontier_.outcomes());
  } else if (job.is_outside) {
    frontier_.outcomes().push_back(OutsideHosts::outcome_of(job.url_id, std::move(answer)));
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
  ++answers_since_commit_;

  if (was_down && !health.in_outage()) log::info("{} answers again", site.name());
  if (!was_down && health.in_outage() && site.blocked().empty()) {
    log::warn("{} seems to be down ({}); trying on, ever more slowly", site.name(), reason);
  }
}

bool Crawler::commit_is_due() const {
  if (must_commit_ || frontier_.has_plans()) return true;
  if (answers_since_commit_ == 0) return false;
  const Instant now = seams_.clock.now();
  const Seconds least_interval = frontier_.crawl().settings.min_interval;
  if (!jobs_.empty() && least_interval > kSlowCommit * 2 && planned_start_ < now + kSlowCommit) return false;
  return jobs_.empty() || answers_since_commit_ >= kAnswersInAGroupCommit ||
         std::ranges::none_of(sites_, [&](const Site& site) { return site.is_racing(now); });
}

void Crawler::commit(bool closing) {
  const Instant began = seams_.clock.now();
  const bool had_outcomes = !frontier_.outcomes().empty();
  frontier_.commit([&](Transaction& transaction) {
    for (const Site& site : sites_) {
      if (closing || site.has_changed())
        transaction.put_site(site.name(), site.record(closing, seams_.clock.now()));
    }
    transaction.put_activity(activity());
  });
  frontier_.traffic().commit.add(seams_.clock.now() - began);
  queue_may_have_new_sites_ |= had_outcomes && frontier_.crawl().settings.scope.links == LinkScope::Follow;
  for (Site& site : sites_) site.on_committed();
  answers_since_commit_ = 0;
  must_commit_ = false;
}

std::optional<End> Crawler::reason_to_stop() const {
  if (options_.stop != nullptr && options_.stop->load()) return End::Stopped;
  if (std::ranges::all_of(sites_,
                          [](const Site& site) { return site.is_outside || !site.blocked().empty(); }))
    return End::Blocked;
  const bool spent = options_.max_pages && frontier_.pages_stored_in_this_run() >= *options_.max_pages;
  return spent || seams_.clock.now() >= deadline_ ? std::optional(End::Paused) : std::nullopt;
}

CrawlResult Crawler::finish(End end) {
  planned_start_ = Instant::max();
  for (const Instant last = seams_.clock.now() + kGrace; !jobs_.empty() && seams_.clock.now() < last;) {
    wait_until(last);
    if (commit_is_due()) commit(false);
  }
  Strings reasons;
  for (const Site& site : sites_) add_once(reasons, site.blocked());
  frontier_.set_blocked(join(reasons, " "));
  commit(true);

  if (reasons.empty() && frontier_.counters().queued == 0) {
    add_once(reasons, fruitless_start(frontier_));
    frontier_.set_blocked(join(reasons, " "));
    commit(true);
    if (end == End::Paused && !frontier_.has_plans() && frontier_.plan().awaiting_rules().empty())
      end = End::Complete;
  }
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
  return activity;
}

CrawlResult run_crawl(const CrawlOptions& options) {
  // Wrong options must not leave a new, empty store behind.
  if (!options.urls.empty() && !store_exists(options.store)) {
    plan_crawl({}, options);
    if (options.titles != "-") titles_of(options);
  }
  const auto store = open_store(options.store, options.urls.empty() ? Access::Write : Access::Create);
  CrawlRecord crawl = plan_crawl(store->snapshot()->crawl(), options);
  log::info("{} {} into {}", options.refresh ? "refreshing" : "crawling", join(crawl.sites, ", "),
            options.store);

  const SystemClock clock;
  const auto fetcher =
      make_curl_fetcher({user_agent(crawl.settings), crawl.settings.timeout, crawl.settings.ca_file});
  const auto reader = make_threaded_reader([&] { fetcher->wake(); });
  return Crawler({clock, *fetcher, *reader, *store}, std::move(crawl), options).run();
}

}  // namespace wikicrawl
