#include "web/backend.h"
#include "web/routes/routes.h"
#include "wikicrawl/json.h"

namespace wikicrawl::web {
namespace {

/// Returns the requests a second, over the last half minute.
double rate_of(const std::vector<Backend::Sample>& samples) {
  constexpr std::size_t kWindow = 30;
  if (samples.size() < 2) return 0;
  const Backend::Sample& first = samples[samples.size() - 1 - std::min(kWindow, samples.size() - 1)];
  return static_cast<double>(samples.back().requests - first.requests) / (samples.back().time - first.time);
}

/// Estimates the time left for work that makes no requests. Returns nothing until its pace is known.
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
  const Activity activity = backend.corpus().activity();
  const CorpusStatus& status = activity.status;
  const bool is_running = status.state == "running";
  const double rate = is_running ? rate_of(backend.samples()) : 0;
  Json hosts = Json::array();
  for (const auto& [host, reason] : activity.unresponsive_hosts)
    hosts.push(std::move(Json::object().set("host", host).set("reason", reason)));
  const auto wait =
      static_cast<double>(std::max<std::int64_t>(0, activity.waits_until - SystemClock().unix_time()));
  const auto queued = static_cast<double>(status.queued);
  const double queue_seconds = wait + (rate > 0 ? queued / rate : queued * status.interval_s);
  const Work& work = activity.work;
  const std::optional<double> seconds_left =
      queued > 0 ? queue_seconds : seconds_left_of(work, backend.samples());
  Json progress = Json::object();
  progress.set("name", work.name)
      .set("done", work.done)
      .set("total", work.total)
      .set("file", Json::or_null(work.file))
      .set("seconds_left", is_running ? seconds_left : std::nullopt);
  Json json = Json::parse(to_json(status));
  json.set("requests_per_second", rate)
      .set("seconds_left", queue_seconds)
      .set("work", work.name.empty() ? Json() : std::move(progress))
      .set("has_entries", status.dictionary_pages > 0)
      .set("store", without_passwords(backend.subject.store))
      .set("config", Json::or_null(backend.subject.config))
      .set("has_builds", !backend.subject.builds.empty())
      .set("closing", backend.is_closing.load())
      .set("waiting_noted_at",
           activity.waiting_noted_at == 0 ? Json() : Json(iso_time(activity.waiting_noted_at)))
      .set("waiting", Json::or_null(is_running ? activity.waiting : activity.blocked))
      .set("errors", activity.traffic.errors())
      .set("unresponsive", activity.unresponsive)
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
  const Failures found = backend.corpus().failures(parameters.text("gone") != "false", {offset, limit});
  Json list = Json::array();
  for (const Failure& failure : found.failures) list.push(Json::parse(to_json(failure)));
  return json_reply(Json::object().set("total", found.total).set("failures", std::move(list)));
}

Reply quality_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"limit"});
  const Quality quality = backend.corpus().quality(parameters.count("limit", 20, 1000));
  Reply reply = {"application/json", to_json(quality)};
  reply.is_final = quality.unrendered_pages == 0;  // Rendering changes the findings, if not always a page.
  return reply;
}

}  // namespace wikicrawl::web
