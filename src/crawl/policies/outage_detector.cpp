#include "crawl/policies/outage_detector.h"

namespace wikicrawl {
namespace {

using Kind = ClassifiedResponse::Kind;

constexpr std::size_t kFailuresBeforeProbe = 3;
constexpr std::size_t kProbePages = 3;
/// Dead links come in runs on healthy sites too.
constexpr std::size_t kDeadLinksBeforeProbe = 64;
constexpr std::size_t kLastDeadLinksBeforeProbe = 10;
constexpr std::size_t kLikeResponsesBeforeProbe = 3;

}  // namespace

const ProbePage* OutageDetector::probe_due(bool pages_are_waiting) const {
  const std::vector<ProbePage>& probe_pages = record_.probe_pages;
  if (probe_pages.empty()) return nullptr;
  if (outage_) {
    // Queued pages take a turn too, in case it is the probe pages that are broken.
    const std::size_t turn = probe_turn_ % (probe_pages.size() + 1);
    return pages_are_waiting && turn < probe_pages.size() ? &probe_pages[turn] : nullptr;
  }
  if (streak_is_suspicious(pages_are_waiting)) {
    // The latest, as the start page is the likeliest to come from a cache.
    return &*std::find_if(probe_pages.rbegin(), probe_pages.rend(),
                          [&](const ProbePage& w) { return w.signature != record_.streak_signature; });
  }
  const bool unclear =
      unconfirmed_.size() >= kFailuresBeforeProbe || (!unconfirmed_.empty() && !pages_are_waiting);
  return unclear ? &probe_pages[probe_turn_ % probe_pages.size()] : nullptr;
}

void OutageDetector::forget_probe_page(const std::string& url, Updates& out) {
  std::erase_if(record_.probe_pages, [url](const ProbePage& page) { return page.url == url; });
  if (!has_answered()) excuse_failures(out);
}

void OutageDetector::on_page(UrlId id, const std::string& url, ClassifiedResponse response, Instant started,
                             Instant now, Updates& out) {
  if (is_known_challenge(response)) {
    response.kind = Kind::Refusal;
    response.reason = "the same browser check or login page as before";
  }
  if (outage_) ++probe_turn_;
  switch (response.kind) {
    case Kind::Page:
      outage_ = false;
      refusals_in_a_row_ = 0;
      confirm_failures(started, out);
      add_probe_page(url, response);
      break;
    case Kind::Final:
      if (outage_ && has_answered()) {  // A broken site's 404 or redirect says nothing about the page.
        out.push_back({id, Deferred{response.reason}});
        return;
      }
      outage_ = false;
      break;
    case Kind::OverLimit:
      out.push_back({id, Failed{response.reason, true}});
      return;
    case Kind::RateLimited:
    case Kind::Void:
      out.push_back({id, Deferred{response.reason}});
      return;
    case Kind::TransientError:
    case Kind::Refusal:
      on_failure(id, response, now, out);
      return;
  }
  extend_streak(id, response, started);
  out.push_back({id, std::move(response.result), response.answered_at});
}

bool OutageDetector::is_known_challenge(const ClassifiedResponse& response) const {
  // A broken site may have served one of its own pages for every URL. Under its own title, that page is fine.
  const auto* fetched = std::get_if<Fetched>(&response.result);
  const bool is_own_page = response.is_from_wiki && fetched != nullptr && !fetched->is_other_page;
  return response.signature != 0 && response.signature == record_.challenge_signature && !is_own_page;
}

void OutageDetector::on_failure(UrlId id, const ClassifiedResponse& response, Instant now, Updates& out) {
  refusals_in_a_row_ = response.kind == Kind::Refusal ? refusals_in_a_row_ + 1 : 0;
  unconfirmed_.push_back({id, response.reason, now});
  if (!has_answered()) {
    outage_ = true;
    if (refusals_in_a_row_ >= std::max<std::size_t>(start_urls_, 1)) refusal_ = response.reason;
  }
  if (outage_) excuse_failures(out);
}

void OutageDetector::on_probe(const ClassifiedResponse& response, Updates& out) {
  ++probe_turn_;
  const bool joins_streak = streak_is_suspicious(false) && response.signature == record_.streak_signature;
  const bool is_challenge = is_known_challenge(response);
  if (response.kind == Kind::Page && !joins_streak && !is_challenge) {
    if (streak_is_suspicious(false)) {
      harmless_signatures_.insert(record_.streak_signature);
      record_.streak.clear();
    }
    outage_ = false;
    refusals_in_a_row_ = 0;
    confirm_failures(Instant::max(), out);
    return;
  }

  excuse_failures(out);
  if (response.kind == Kind::RateLimited) return;
  if (joins_streak && !record_.streak_is_of_dead_links) {
    record_.challenge_signature = record_.streak_signature;
    refusal_ = response.kind == Kind::Page ? "the same page, such as a browser check or a login page"
                                           : "the same redirect or file";
  }
  if (streak_is_suspicious(false)) retract_streak(out);
  refusals_in_a_row_ = response.kind == Kind::Refusal || is_challenge ? refusals_in_a_row_ + 1 : 0;
  if (refusals_in_a_row_ >= 2)
    refusal_ = is_challenge ? "the same browser check or login page" : response.reason;
  outage_ = true;
}

void OutageDetector::extend_streak(UrlId id, const ClassifiedResponse& response, Instant started) {
  if (response.signature != record_.streak_signature) {
    if (started < streak_start_) return;  // A slow response from before the streak does not end it.
    streak_start_ = started;
    record_.streak_signature = response.signature;
    record_.streak_is_of_dead_links = std::holds_alternative<Gone>(response.result);
    record_.streak.clear();
  }
  // One page that answers alike in refresh after refresh is no streak.
  if (response.signature != 0 && !has(record_.streak, id) &&
      record_.streak.size() < 4 * kDeadLinksBeforeProbe)
    record_.streak.push_back(id);
}

bool OutageDetector::streak_is_suspicious(bool pages_are_waiting) const {
  const bool usual =
      record_.streak_is_of_dead_links || harmless_signatures_.contains(record_.streak_signature);
  const std::size_t usual_length = pages_are_waiting ? kDeadLinksBeforeProbe : kLastDeadLinksBeforeProbe;
  return record_.streak.size() >= (usual ? usual_length : kLikeResponsesBeforeProbe) &&
         std::ranges::any_of(record_.probe_pages, [&](const ProbePage& page) {
           return page.signature != record_.streak_signature;
         });
}

void OutageDetector::retract_streak(Updates& out) {
  for (const UrlId id : std::exchange(record_.streak, {})) out.push_back({id, Retracted{}});
  std::erase_if(record_.probe_pages,
                [&](const ProbePage& page) { return page.signature == record_.streak_signature; });
}

void OutageDetector::add_probe_page(const std::string& url, const ClassifiedResponse& response) {
  std::vector<ProbePage>& probe_pages = record_.probe_pages;
  const auto alike = [&](const ProbePage& page) {
    return page.url == url || page.signature == response.signature;
  };
  if (std::ranges::any_of(probe_pages, alike)) return;
  // The first one stays: it dates from before any trouble.
  if (probe_pages.size() == kProbePages) probe_pages.erase(probe_pages.begin() + 1);
  probe_pages.push_back({url, response.is_from_wiki, response.signature});
}

void OutageDetector::confirm_failures(Instant moment, Updates& out) {
  const auto is_confirmed = [&](const UnconfirmedFailure& failure) { return failure.failed_at <= moment; };
  for (const UnconfirmedFailure& failure : unconfirmed_) {
    if (is_confirmed(failure)) out.push_back({failure.id, Failed{failure.reason}});
  }
  std::erase_if(unconfirmed_, is_confirmed);
}

void OutageDetector::excuse_failures(Updates& out) {
  for (const UnconfirmedFailure& failure : std::exchange(unconfirmed_, {}))
    out.push_back({failure.id, Deferred{failure.reason}});
}

}  // namespace wikicrawl
