#include "corpus/failures.h"
#include "corpus/quality.h"
#include "exporting/quality_json.h"
#include "exporting/records.h"
#include "library/work.h"
#include "web/backend.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {
namespace {

/// Over the last half minute.
double rate_of(const std::vector<Backend::Sample>& samples) {
  constexpr std::size_t kWindow = 30;
  if (samples.size() < 2) return 0;
  const Backend::Sample& first = samples[samples.size() - 1 - std::min(kWindow, samples.size() - 1)];
  return static_cast<double>(samples.back().requests - first.requests) / (samples.back().time - first.time);
}

/// For work that makes no requests. Nothing until its pace is known.
std::optional<double> seconds_left_of(const Work& work, const std::vector<Backend::Sample>& samples) {
  constexpr double kWindow = 60;
  const auto first = std::ranges::find_if(samples, [&](const Backend::Sample& sample) {
    return sample.work == work.name && sample.work_done < work.done &&
           samples.back().time - sample.time <= kWindow;
  });
  if (first == samples.end() || work.total < work.done) return std::nullopt;
  const double seconds = SystemClock().now().time_since_epoch().count() - first->time;
  return seconds * static_cast<double>(work.total - work.done) /
         static_cast<double>(work.done - first->work_done);
}

}  // namespace

Reply status_route(Backend& backend, const Parameters& /*parameters*/) {
  const auto snapshot = backend.store().snapshot();
  const Status status = read_status(backend.store(), *snapshot);
  const ActivityRecord activity = snapshot->activity();
  const bool is_running = status.state == RunState::Running;
  const double rate = is_running ? rate_of(backend.samples()) : 0;
  Json hosts = Json::array();
  for (const auto& [host, reason] : activity.unresponsive)
    hosts.push(std::move(Json::object().set("host", host).set("reason", reason)));
  const auto wait =
      static_cast<double>(std::max<std::int64_t>(0, activity.waits_until - SystemClock().unix_time()));
  const auto queued = static_cast<double>(status.counters.queued);
  const double queue_seconds = wait + (rate > 0 ? queued / rate : queued * status.interval.count());
  const Work work = work_in(*snapshot, status);
  const std::optional<double> seconds_left =
      queued > 0 ? queue_seconds : seconds_left_of(work, backend.samples());
  Json progress = Json::object();
  progress.set("name", work.name)
      .set("done", work.done)
      .set("total", work.total)
      .set("file", Json::or_null(work.file))
      .set("seconds_left", is_running ? seconds_left : std::nullopt);
  Json json = status_json(to_public(status));
  json.set("requests_per_second", rate)
      .set("seconds_left", queue_seconds)
      .set("work", work.name.empty() ? Json() : std::move(progress))
      .set("has_entries", status.counters.dictionary_pages > 0)
      .set("closing", backend.is_closing.load())
      .set("waiting_noted_at", activity.noted_at == 0 ? Json() : Json(iso_time(activity.noted_at)))
      .set("waiting", Json::or_null(is_running ? activity.waiting : status.crawl.blocked))
      .set("errors", status.counters.traffic.errors())
      .set("unresponsive", activity.unresponsive_count)
      .set("unresponsive_hosts", std::move(hosts));
  return json_reply(json);
}

Reply history_route(Backend& backend, const Parameters& /*parameters*/) {
  Json list = Json::array();
  for (const Backend::Sample& sample : backend.samples()) {
    list.push(std::move(Json::object()
                            .set("time", sample.time)
                            .set("requests", sample.requests)
                            .set("errors", sample.errors)
                            .set("interval_s", sample.interval)
                            .set("pages", sample.pages)));
  }
  return json_reply(list);
}

Reply failures_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"limit", "offset", "gone"});
  const std::uint64_t limit = parameters.count("limit", 50, 1000);
  const std::uint64_t offset = parameters.count("offset", 0, INT32_MAX);
  const auto snapshot = backend.store().snapshot();
  const std::vector<UrlId> ids = failed_urls(*snapshot, parameters.text("gone") != "false");
  Json list = Json::array();
  for (std::uint64_t i = offset; i < ids.size() && i < offset + limit; ++i)
    list.push(failure_json(failure_of(*snapshot, snapshot->url(ids[i]))));
  return json_reply(Json::object().set("total", ids.size()).set("failures", std::move(list)));
}

Reply quality_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"limit"});
  const Quality quality = read_quality(*backend.store().snapshot(), parameters.count("limit", 20, 1000));
  Reply reply = json_reply(quality_json(quality));
  reply.is_final = quality.unrendered_pages == 0;  // Rendering changes the findings, if not always a page.
  return reply;
}

}  // namespace wikicrawl::web
