#include "crawl/dispatcher.h"

#include "base/log.h"
#include "crawl/settings.h"
#include "model/rate_group.h"

namespace wikicrawl {

void Dispatcher::send(Scheduler::Start start) {
  Request request = request_of(start.task);
  request.id = ++last_request_;
  request.public_only = must_be_public(request.url, state_.crawl);
  request.may_send = [this] { return world_.coordinator.may_send(); };

  Job job{std::move(start.task), *start.group,       *start.site,
          request.url,           world_.clock.now(), world_.clock.unix_time()};
  job.session = state_.session.sign(request);
  if (const UrlId id = queued_url_of(job.task)) state_.queue.claim(id, job.site.queue());
  if (const auto* texts = std::get_if<TextTask>(&job.task)) {
    for (const TextTask::Page& page : texts->pages) state_.queue.claim(page.id, job.site.queue());
  }
  ++state_.batch.requests;
  job.group.on_started(request.id, job.started);
  job.site.on_started(must_run_alone(job.task), job.started);
  if (follows_api_rules(job.task)) job.group.listing_pacer.on_started();
  world_.fetcher.start(request);
  pace_foreign_group(job);
  jobs_.emplace(request.id, std::move(job));
}

void Dispatcher::wait_until(Instant moment) {
  FetchEvents events = world_.fetcher.wait(std::max(moment - world_.clock.now(), Seconds(0)));
  for (const RequestId id : events.sent) {
    jobs_.at(id).group.on_sent(id, world_.clock.now());
    pace_foreign_group(jobs_.at(id));
  }
  for (const Response& head : events.error_heads) policy_.on_error_head(jobs_.at(head.id), head);
  for (Response& response : events.finished) on_received(std::move(response));
  for (ParserPool::Result& result : world_.parsers.collect())
    on_classified(result.id, std::move(result.response));
}

void Dispatcher::pace_foreign_group(const Job& job) {
  if (!std::holds_alternative<RobotsTask>(job.task)) return;
  if (const std::string group = rate_group_of(job.url); group != job.group.name())
    groups_.on_request_into(group);
}

template <typename TypedTask>
void Dispatcher::interpret(const TypedTask& task, const Job& job, Response response) {
  const RequestId id = response.id;
  const PageRequest* page = page_of(job.task);
  if (page != nullptr && !page->api && !needs_parsing(response))
    return on_classified(id, task.interpret(std::move(response), job.unix_time));
  world_.parsers.submit(id, [task, response = std::move(response), time = job.unix_time]() mutable {
    return task.interpret(std::move(response), time);
  });
}

void Dispatcher::interpret(const RobotsTask& task, const Job& job, const Response& response) {
  policy_.on_robots(job, task.interpret(response));
  finish(response.id);
}

void Dispatcher::interpret(const LoginTask& /*task*/, const Job& job, const Response& response) {
  policy_.on_login(job, response);
  finish(response.id);
}

void Dispatcher::on_void(const Job& job, RequestId id) {
  ++state_.batch.awaited_responses;
  if (queued_url_of(job.task) == 0) return finish(id);
  on_classified(id, {ClassifiedResponse::Kind::Void, "the session had to be renewed"});
}

void Dispatcher::on_received(Response response) {
  Job& job = jobs_.at(response.id);
  log::debug("{}: {}", response.summary(), job.url.str());
  job.took = world_.clock.now() - job.started;
  job.had_rate_limit_status = is_rate_limit(response);
  job.group.on_received(response.id);
  state_.learn_address(job.url, response.address);
  state_.batch.traffic.count_answer(response.error == FetchError::None ? response.status : 0, job.took);
  policy_.on_received(job, response);
  if (state_.session.review(job.url, job.session, response)) return on_void(job, response.id);
  state_.session.redact(job.url, response);
  std::visit([&](const auto& task) { interpret(task, job, std::move(response)); }, job.task);
}

void Dispatcher::on_classified(RequestId id, ClassifiedResponse response) {
  const Job& job = jobs_.at(id);
  PendingBatch& batch = state_.batch;
  if (response.parse_time) batch.traffic.parse.add(*response.parse_time);
  if (batch.responses++ == 0) batch.oldest_response = world_.clock.now();
  policy_.on_classified(job, std::move(response));
  if (const auto* page = std::get_if<PageTask>(&job.task)) world_.coordinator.on_finished(*page, batch);
  finish(id);
}

void Dispatcher::finish(RequestId id) {
  const auto job = jobs_.extract(id);
  if (state_.session.covers(job.mapped().url)) job.mapped().site.block(state_.session.refusal());
  job.mapped().group.on_finished();
  job.mapped().site.on_finished();
}

}  // namespace wikicrawl
