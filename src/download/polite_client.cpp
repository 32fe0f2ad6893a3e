#include "download/polite_client.h"

#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "crawl/policies/backoff.h"
#include "crawl/settings.h"
#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

constexpr Seconds kTick{0.1};

}  // namespace

PoliteClient::PoliteClient(CrawlSettings settings, std::string folder,
                           const std::function<bool()>& should_stop)
    : settings_(std::move(settings)),
      folder_(std::move(folder)),
      should_stop_(should_stop),
      fetcher_(make_curl_fetcher({user_agent(settings_), settings_.timeout, settings_.ca_file})) {}

std::string PoliteClient::pacer_path(const Url& url) const {
  return fmt::format("{}/pacer-{:016x}", folder_, hash64(rate_group_of(url)));
}

Pacer& PoliteClient::pacer_of(const Url& url) {
  if (const auto known = pacers_.find(rate_group_of(url)); known != pacers_.end()) return known->second;
  const CrawlSettings limits = is_loopback(url.host) ? settings_ : polite_settings(settings_);
  // A run that was just killed may have sent a request, so the first one waits too.
  PacerState state{.last_request = clock_.now(), .in_use = true};
  if (std::filesystem::exists(pacer_path(url))) {
    const std::string saved = read_file(pacer_path(url));
    state.hold_until = Instant(Seconds(parse_number(before(saved, " ")).value_or(0)));
    state.hold_length = Seconds(parse_number(after(saved, " ")).value_or(0));
  }
  if (state.hold_until > clock_.now())
    log::info("{} has asked for a pause; waiting {}", url.host,
              format_duration(state.hold_until - clock_.now()));
  return pacers_
      .try_emplace(rate_group_of(url), Pacer::Limits{limits.min_interval, limits.max_interval}, state,
                   clock_.now(), hash64(url.host))
      .first->second;
}

FetchEvents PoliteClient::wait(Seconds limit) {
  if (should_stop_()) throw DownloadStopped();
  if (on_waiting) on_waiting();
  return fetcher_->wait(std::clamp(limit, Seconds(0), kTick));
}

Response PoliteClient::send(Request request) {
  if (!is_loopback(request.url.host)) require_contact(settings_, request.url.host);
  Pacer& pacer = pacer_of(request.url);
  while (clock_.now() < pacer.next_start()) wait(pacer.next_start() - clock_.now());
  request.public_only = is_public_.value_or(false);
  last_start_ = clock_.now();
  pacer.request_sent(last_start_);
  fetcher_->start(request);
  while (true) {
    FetchEvents events = wait(kTick);
    if (!events.sent.empty()) pacer.request_sent(clock_.now());
    if (events.finished.empty()) continue;
    Response& response = events.finished.front();
    log::debug("{}: {}", response.summary(), request.url.str());
    if (!is_public_ && !response.address.empty()) is_public_ = !is_private_address(response.address);
    if (response.error == FetchError::Certificate || response.error == FetchError::PrivateAddress)
      fail(fmt::format("cannot download {}: {}", request.url.str(), response.error_text));
    return std::move(response);
  }
}

bool PoliteClient::note_fault(const Url& url, const Response& response) {
  Pacer& pacer = pacer_of(url);
  if (response.status < 400 || !obey_pause(pacer, response, last_start_, clock_)) {
    if (response.error != FetchError::Network && response.status < 500 && response.status != 408) {
      pacer.on_success(last_start_);
      return false;
    }
    pacer.on_error(last_start_, clock_.now());
  }
  if (const PacerState& state = pacer.state(); state.hold_until > clock_.now()) {
    std::filesystem::create_directories(folder_);
    write_file(pacer_path(url), fmt::format("{:f} {:f}", state.hold_until.time_since_epoch().count(),
                                            state.hold_length.count()));
  }
  log::info("{}: {}; waiting {}", url.str(), response.summary(),
            format_duration(std::max(pacer.next_start() - clock_.now(), Seconds(0))));
  return true;
}

const RobotsTxt& PoliteClient::rules_for(const Url& url) {
  std::uint32_t failures = 0;
  while (const std::optional<RobotsTask> task = robots_.task_before(url, clock_.now())) {
    const Response response = send(task->request());
    note_fault(task->url, response);
    const RobotsTask::Result result = task->interpret(response);
    const auto* failure = std::get_if<RobotsTask::Failure>(&result);
    if (failure != nullptr && !is_rate_limit(response) && ++failures >= settings_.max_attempts)
      fail(fmt::format("cannot read {}: {}", task->url.str(), failure->reason),
           "Nothing may be downloaded without it; try again later.");
    robots_.add(*task, result, clock_.now());
  }
  pacer_of(url).set_crawl_delay(robots_.crawl_delay(rate_group_of(url)));
  return *robots_.rules(url);
}

Response PoliteClient::get(const Url& url, const std::function<std::uint64_t(Request&)>& prepare) {
  Url target = url;
  std::uint64_t furthest = 0;
  std::string fault;
  for (std::uint32_t tries = 0, redirects = 0;;) {
    if (const auto verdict = rules_for(target).check(target.target()); !verdict.allowed)
      fail(fmt::format("cannot download {}: its robots.txt has the rule '{}'", target.str(), verdict.rule),
           "Use a mirror that allows it.");
    Request request{.url = target};
    if (const std::uint64_t progress = prepare(request); progress > furthest)
      std::tie(furthest, tries) = std::pair(progress, 0);
    if (tries >= settings_.max_attempts)
      fail(fmt::format("cannot download {}: {}", target.str(), fault),
           "Run the same command again to go on.");
    Response response = send(std::move(request));
    if (note_fault(target, response)) {
      fault = response.summary();
      tries += is_rate_limit(response) ? 0 : 1;
      continue;
    }
    const auto next = response.is_redirect() ? target.resolve(response.header("location")) : std::nullopt;
    if (!next) return response;
    if (++redirects > kMaxHops)
      fail(fmt::format("cannot download {}: over {} redirects in a row", url.str(), kMaxHops));
    target = *next;
  }
}

std::optional<std::string> PoliteClient::text_at(const Url& url) {
  if (!rules_for(url).check(url.target()).allowed) return std::nullopt;
  const Response response = get(url, [](Request& /*request*/) { return 0; });
  if (response.status == 403 || response.status == 404 || response.status == 410) return std::nullopt;
  Inflated body = response.decoded_body();
  if (response.error != FetchError::None || !response.is_success() || body.status != Inflated::Status::Ok)
    fail(fmt::format("cannot read {}: {}", url.str(),
                     body.status == Inflated::Status::Ok ? response.summary() : "it is damaged"),
         "Check the address.");
  return std::move(body.bytes);
}

}  // namespace wikicrawl
