#include "crawl/policies/failure_policy.h"

#include "base/log.h"
#include "crawl/policies/backoff.h"
#include "crawl/start_urls.h"

namespace wikicrawl {

void FailurePolicy::on_error_head(const Job& job, const Response& head) {
  const Instant now = world_.clock.now();
  Pacer& pacer = job.group.pacer;
  if (obey_pause(pacer, head, job.started, world_.clock)) {
    ++state_.batch.rate_limits;
    log::info("{} answered HTTP {}; waiting {}", job.site.name(), head.status,
              format_duration(pacer.next_start() - now));
  }
  world_.coordinator.on_slowed(job.group.id(), pacer.state());
}

void FailurePolicy::on_received(const Job& job, const Response& response) {
  if (is_for_outside_url(job.task)) {
    state_.outside_hosts.on_response(subject_of(job.task), response);
  } else if (response.error == FetchError::Certificate && !job.site.outages.has_answered()) {
    job.site.block(fmt::format(
        "the certificate of {} cannot be verified: {}. Check the URL, or name the site's authority "
        "with --ca-file.",
        job.site.name(), response.error_text));
  }
}

void FailurePolicy::on_robots(const Job& job, const RobotsTask::Result& result) {
  const auto& task = std::get<RobotsTask>(job.task);
  const Instant now = world_.clock.now();
  // Success does not speed the crawl up: a front server may serve robots.txt while the wiki is down.
  if (const auto* failure = std::get_if<RobotsTask::Failure>(&result)) {
    slow_down(job, "robots.txt: " + failure->reason);
    if (task.is_outside) state_.outside_hosts.on_robots_failure(task.subject, failure->reason);
  }
  ++state_.batch.awaited_responses;
  std::ranges::move(state_.robots.add(task, result, now), std::back_inserter(state_.batch.robots_files));
  if (state_.robots.task_before(task.subject, now)) return;

  job.group.pacer.set_crawl_delay(state_.robots.crawl_delay(job.group.name()));
  if (task.is_outside) return;
  std::string closed = why_start_is_closed(*world_.store.snapshot(), state_, job.site.queue());
  if (closed.empty() || !state_.robots.seems_deleted(task.subject)) {
    job.site.block(std::move(closed));
  } else if (!state_.robots.drop_held_rules(task.subject, now)) {
    slow_down(job, "robots.txt has vanished");
  }
}

void FailurePolicy::on_login(const Job& job, const Response& response) {
  ++state_.batch.awaited_responses;
  if (const std::string error = state_.session.take_login(response); !error.empty())
    slow_down(job, "the login: " + error);
}

bool FailurePolicy::on_login_demand(const Job& job, const ClassifiedResponse& response) {
  Session& session = state_.session;
  if (session.renew(job.url, job.session, response.login, page_of(job.task) != nullptr)) return true;
  if (response.login == LoginDemand::ByWikiAgain) {
    job.site.block(
        fmt::format("{} no longer accepts the credentials. {}", job.site.name(), session.advice(job.url)));
    return true;
  }
  // Without credentials, the pages may still be open. The first one that is not ends the run.
  if (std::holds_alternative<ListingTask>(job.task)) {
    if (response.login != LoginDemand::ByWiki) return false;
    state_.private_wikis[job.site.name()] =
        fmt::format("{} is a private wiki: it answers with {}. {}", job.site.name(), response.reason,
                    session.advice(job.url));
    if (!session.covers(job.url)) return false;
  }
  const auto known = state_.private_wikis.find(job.site.name());
  if (known != state_.private_wikis.end()) job.site.block(known->second);
  return known != state_.private_wikis.end();
}

void FailurePolicy::put_back(const Job& job, const std::string& reason) {
  if (follows_api_rules(job.task)) job.group.listing_pacer.on_finished(false, job.took, world_.clock.now());
  ++state_.batch.awaited_responses;
  if (const auto* texts = std::get_if<TextTask>(&job.task)) {
    for (const TextTask::Page& page : texts->pages)
      state_.batch.updates.push_back({page.id, Deferred{reason, true}});
  } else if (const UrlId id = queued_url_of(job.task)) {
    state_.batch.updates.push_back({id, Deferred{reason, true}});
  }
}

void FailurePolicy::on_classified(const Job& job, ClassifiedResponse response) {
  const bool asks_for_login = response.login != LoginDemand::None && !is_for_outside_url(job.task);
  if (response.kind == ClassifiedResponse::Kind::Void || (asks_for_login && on_login_demand(job, response)))
    return put_back(job, response.reason);
  if (response.shows_working_site()) state_.session.on_good_response(job.session);

  const Instant now = world_.clock.now();
  const OutageDetector& outages = job.site.outages;
  const bool was_down = outages.in_outage();
  const bool is_usable = response.is_usable();
  const std::string reason = response.reason;
  // A proxy can answer an expired login with any page or redirect.
  const bool may_need_login = asks_for_login || (response.advice.empty() && state_.session.covers(job.url));
  job.site.advice = may_need_login ? state_.session.advice(job.url) : response.advice;
  state_.robots.on_response(job.url, response.shows_working_site());

  if (follows_api_rules(job.task)) on_listing(job, response);
  add_results(job, std::move(response));

  if (is_usable && !outages.in_outage()) {
    job.group.pacer.on_success(job.started);
    job.site.on_success(now);
  } else {
    slow_down(job, reason);
  }
  if (was_down && !outages.in_outage()) log::info("{} answers again", job.site.name());
  if (!was_down && outages.in_outage() && outages.refusal().empty() && job.site.blocked().empty())
    log::warn("{} seems to be down ({}); trying on, ever more slowly", job.site.name(), reason);
}

void FailurePolicy::on_listing(const Job& job, const ClassifiedResponse& response) {
  const Instant now = world_.clock.now();
  job.group.listing_pacer.on_finished(!response.is_usable(), job.took, now);
  ++state_.batch.awaited_responses;
  // An API reports "maxlag" with status 200, which on_error_head() does not see.
  if (response.kind != ClassifiedResponse::Kind::RateLimited || job.had_rate_limit_status) return;
  job.group.pacer.on_rate_limit(job.started, now, response.retry_after);
  ++state_.batch.rate_limits;
  log::info("{} is busy; waiting {}", job.site.name(), format_duration(job.group.pacer.next_start() - now));
}

void FailurePolicy::add_results(const Job& job, ClassifiedResponse response) {
  std::vector<UrlUpdate>& updates = state_.batch.updates;
  const UrlId id = queued_url_of(job.task);
  if (std::holds_alternative<ProbeTask>(job.task)) return job.site.outages.on_probe(response, updates);
  if (is_for_outside_url(job.task)) {
    const std::int64_t answered_at = response.answered_at;
    return updates.push_back({id, OutsideHosts::result_of(std::move(response)), answered_at});
  }
  if (const auto* texts = std::get_if<TextTask>(&job.task)) {
    // A failure counts against the first page only. The others come again in a smaller request.
    response.further_results.resize(texts->pages.size() - 1, Deferred{response.reason});
    for (std::size_t i = 1; i < texts->pages.size(); ++i)
      updates.push_back(
          {texts->pages[i].id, std::move(response.further_results[i - 1]), response.answered_at});
  }
  const auto* page = std::get_if<PageTask>(&job.task);
  const Url& url = page != nullptr ? page->page.url : job.url;
  state_.learn_from(url, page != nullptr && page->page.is_start, response);
  job.site.outages.on_page(id, url.str(), std::move(response), job.started, world_.clock.now(), updates);
}

void FailurePolicy::slow_down(const Job& job, const std::string& reason) {
  job.group.pacer.on_error(job.started, world_.clock.now());
  job.group.last_error = reason;
  job.site.on_error(reason, state_.crawl.settings.max_interval, world_.clock.now());
  ++state_.batch.errors;
}

}  // namespace wikicrawl
