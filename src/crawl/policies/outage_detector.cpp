#include "crawl/policies/outage_detector.h"

namespace wikicrawl {
namespace {

using Kind = Answer::Kind;

constexpr std::size_t kSuspectsBeforeProbe = 3;
constexpr std::size_t kWitnesses = 3;
/// Dead links come in runs on healthy sites too.
constexpr std::size_t kDeadLinksBeforeProbe = 64;
constexpr std::size_t kLastDeadLinksBeforeProbe = 10;
constexpr std::size_t kLikeAnswersBeforeProbe = 3;

Outcome outcome_of(UrlId id, Outcome::Kind kind, std::string reason) {
  Outcome outcome;
  outcome.id = id;
  outcome.kind = kind;
  outcome.reason = std::move(reason);
  return outcome;
}

}  // namespace

const ProbePage* OutageDetector::probe_due(bool pages_are_waiting) const {
  const std::vector<ProbePage>& probe_pages = record_.probe_pages;
  if (probe_pages.empty()) return nullptr;
  if (outage_) {
    // Queued pages take a turn too, in case it is the probe_pages that are broken.
    const std::size_t turn = probe_turn_ % (probe_pages.size() + 1);
    return pages_are_waiting && turn < probe_pages.size() ? &probe_pages[turn] : nullptr;
  }
  if (streak_is_suspicious(pages_are_waiting)) {
    // The latest, as the start page is the likeliest to come from a cache.
    return &*std::find_if(probe_pages.rbegin(), probe_pages.rend(),
                          [&](const ProbePage& w) { return w.signature != record_.streak_signature; });
  }
  const bool unclear = suspects_.size() >= kSuspectsBeforeProbe || (!suspects_.empty() && !pages_are_waiting);
  return unclear ? &probe_pages[probe_turn_ % probe_pages.size()] : nullptr;
}

void OutageDetector::forget_witness(const std::string& url, Outcomes& out) {
  std::erase_if(record_.probe_pages, [url](const ProbePage& witness) { return witness.url == url; });
  if (!has_answered()) judge_suspects(Instant::max(), Outcome::Kind::Deferred, out);
}

void OutageDetector::on_page(UrlId id, const std::string& url, Answer answer, Instant started, Instant now,
                             Outcomes& out) {
  if (answer.signature != 0 && answer.signature == record_.challenge_signature) {
    answer.kind = Kind::Refusal;
    answer.outcome.reason = "the same browser check or login page as before";
  }
  if (outage_) ++probe_turn_;
  answer.outcome.id = id;
  switch (answer.kind) {
    case Kind::Page:
      outage_ = false;
      refusals_in_a_row_ = 0;
      judge_suspects(started, Outcome::Kind::Failed, out);
      add_witness(url, answer);
      break;
    case Kind::Settled:
      if (outage_ && has_answered()) {  // A broken site's 404 or redirect says nothing about the page.
        out.push_back(outcome_of(id, Outcome::Kind::Deferred, answer.outcome.reason));
        return;
      }
      outage_ = false;
      break;
    case Kind::Hopeless:
      out.push_back(outcome_of(id, Outcome::Kind::GivenUp, answer.outcome.reason));
      return;
    case Kind::RateLimited:
      out.push_back(outcome_of(id, Outcome::Kind::Deferred, answer.outcome.reason));
      return;
    case Kind::Trouble:
    case Kind::Refusal:
      on_failure(id, answer, now, out);
      return;
  }
  extend_streak(id, answer, started);
  out.push_back(std::move(answer.outcome));
}

void OutageDetector::on_failure(UrlId id, const Answer& answer, Instant now, Outcomes& out) {
  refusals_in_a_row_ = answer.kind == Kind::Refusal ? refusals_in_a_row_ + 1 : 0;
  suspects_.push_back({id, answer.outcome.reason, now});
  if (!has_answered()) {
    outage_ = true;
    if (refusals_in_a_row_ >= start_urls_) refusal_ = answer.outcome.reason;
  }
  if (outage_) judge_suspects(Instant::max(), Outcome::Kind::Deferred, out);
}

void OutageDetector::on_probe(const Answer& answer, Outcomes& out) {
  ++probe_turn_;
  const bool joins_streak = streak_is_suspicious(false) && answer.signature == record_.streak_signature;
  const bool is_challenge = answer.signature != 0 && answer.signature == record_.challenge_signature;
  if (answer.kind == Kind::Page && !joins_streak && !is_challenge) {
    if (streak_is_suspicious(false)) {
      harmless_signatures_.insert(record_.streak_signature);
      record_.streak.clear();
    }
    outage_ = false;
    refusals_in_a_row_ = 0;
    judge_suspects(Instant::max(), Outcome::Kind::Failed, out);
    return;
  }

  judge_suspects(Instant::max(), Outcome::Kind::Deferred, out);
  if (answer.kind == Kind::RateLimited) return;
  if (joins_streak && !record_.streak_is_of_dead_links) {
    record_.challenge_signature = record_.streak_signature;
    refusal_ = answer.kind == Kind::Page ? "the same page, such as a browser check or a login page"
                                         : "the same redirect or file";
  }
  if (streak_is_suspicious(false)) undo_streak(out);
  refusals_in_a_row_ = answer.kind == Kind::Refusal || is_challenge ? refusals_in_a_row_ + 1 : 0;
  if (refusals_in_a_row_ >= 2)
    refusal_ = is_challenge ? "the same browser check or login page" : answer.outcome.reason;
  outage_ = true;
}

void OutageDetector::extend_streak(UrlId id, const Answer& answer, Instant started) {
  if (answer.signature != record_.streak_signature) {
    if (started < streak_start_) return;  // A slow answer from before the streak does not end it.
    streak_start_ = started;
    record_.streak_signature = answer.signature;
    record_.streak_is_of_dead_links = answer.outcome.kind == Outcome::Kind::Gone;
    record_.streak.clear();
  }
  // One page that answers alike in refresh after refresh is no streak.
  if (answer.signature != 0 && !has(record_.streak, id) && record_.streak.size() < 4 * kDeadLinksBeforeProbe)
    record_.streak.push_back(id);
}

bool OutageDetector::streak_is_suspicious(bool pages_are_waiting) const {
  const bool usual =
      record_.streak_is_of_dead_links || harmless_signatures_.contains(record_.streak_signature);
  const std::size_t usual_length = pages_are_waiting ? kDeadLinksBeforeProbe : kLastDeadLinksBeforeProbe;
  return record_.streak.size() >= (usual ? usual_length : kLikeAnswersBeforeProbe) &&
         std::ranges::any_of(record_.probe_pages, [&](const ProbePage& witness) {
           return witness.signature != record_.streak_signature;
         });
}

void OutageDetector::undo_streak(Outcomes& out) {
  for (const UrlId id : std::exchange(record_.streak, {}))
    out.push_back(outcome_of(id, Outcome::Kind::Undone, ""));
  std::erase_if(record_.probe_pages,
                [&](const ProbePage& witness) { return witness.signature == record_.streak_signature; });
}

void OutageDetector::add_witness(const std::string& url, const Answer& answer) {
  std::vector<ProbePage>& probe_pages = record_.probe_pages;
  const auto alike = [&](const ProbePage& witness) {
    return witness.url == url || witness.signature == answer.signature;
  };
  if (std::ranges::any_of(probe_pages, alike)) return;
  // The first one stays: it dates from before any trouble.
  if (probe_pages.size() == kWitnesses) probe_pages.erase(probe_pages.begin() + 1);
  probe_pages.push_back({url, answer.is_wiki, answer.signature});
}

void OutageDetector::judge_suspects(Instant moment, Outcome::Kind verdict, Outcomes& out) {
  const auto judged = [&](const UnconfirmedFailure& suspect) { return suspect.failed_at <= moment; };
  for (const UnconfirmedFailure& suspect : suspects_) {
    if (judged(suspect)) out.push_back(outcome_of(suspect.id, verdict, suspect.reason));
  }
  std::erase_if(suspects_, judged);
}

}  // namespace wikicrawl
