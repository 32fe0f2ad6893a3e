#include "crawl/site.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/log.h"

namespace wikicrawl {
namespace {

/// Requests a second from which on commits are grouped, and how many pages may then await one.
constexpr std::size_t kRacingRate = 64;
constexpr std::size_t kRacingBacklog = 64;

constexpr Seconds kListingGap{0.3};
constexpr Seconds kSlowListing{1};
constexpr Seconds kPauseAfterSlowListing{5};

}  // namespace

Site::Site(std::string budget, const CrawlSettings& settings, const SiteRecord& saved, std::size_t start_urls,
           Instant now)
    : name_(std::move(budget)),
      id_(hash64(name_)),
      settings_(settings),
      pacer_({settings.min_interval, settings.max_interval}, saved.pacer, now,
             id_ + static_cast<std::uint64_t>(now.time_since_epoch().count() * 1000)),
      health_(saved.health, start_urls),
      next_listing_(std::clamp(saved.next_listing, now + (saved.pacer.in_use ? kListingGap : Seconds(0)),
                               now + kPauseAfterSlowListing)),
      last_good_(now) {}

void Site::on_listing_answered(bool failed, Seconds took, Instant now) {
  listing_open_ = false;
  // Good answers for pages undo the pacer's backoff, so a failing listing needs one of its own.
  listing_backoff_ =
      failed ? std::min(std::max(listing_backoff_, kListingGap) * 2, settings_.max_interval) : Seconds(0);
  next_listing_ =
      now + std::max(took > kSlowListing ? kPauseAfterSlowListing : kListingGap, listing_backoff_);
}

void Site::on_busy(std::optional<Seconds> retry_after, Instant started, Instant now) {
  pacer_.on_rate_limit(started, now, retry_after);
  log::info("{} is busy; waiting {}", name_, format_duration(pacer_.next_start() - now));
}

bool Site::is_racing(Instant now) const {
  return recent_starts_.size() == kRacingRate && now - recent_starts_.front() < Seconds(1);
}

std::size_t Site::most_pages_in_progress() const {
  return settings_.concurrency + (settings_.min_interval * kRacingRate < Seconds(1) ? kRacingBacklog : 0);
}

std::optional<Instant> Site::next_start(bool alone, Instant now) const {
  // A request keeps its place until it is committed, which bounds what a kill can repeat.
  const std::size_t places = settings_.concurrency + (is_racing(now) ? kRacingBacklog : 0);
  if (fetching_ >= settings_.concurrency || unanswered_ + uncommitted_ >= places) return std::nullopt;
  if (is_busy() && (alone || alone_ || health_.in_outage())) return std::nullopt;
  if (unsent_ != 0 && pacer_.interval() > Seconds(0)) return std::nullopt;
  return pacer_.next_start();
}

void Site::on_started(RequestId id, bool alone, Instant now) {
  changed_ = true;
  unsent_ = id;
  alone_ = alone;
  ++fetching_;
  ++unanswered_;
  pacer_.request_sent(now);  // Stands if the connection fails.
  recent_starts_.push_back(now);
  if (recent_starts_.size() > kRacingRate) recent_starts_.pop_front();
}

void Site::on_sent(RequestId id, Instant now) {
  if (id == unsent_) unsent_ = 0;
  pacer_.request_sent(now);
}

void Site::on_error_head(const Response& head, Instant started, Instant now, std::int64_t unix_time) {
  const std::optional<Seconds> retry_after = head.retry_after(unix_time);
  if (is_rate_limit(head)) {
    pacer_.on_rate_limit(started, now, retry_after);
    log::info("{} answered HTTP {}; waiting {}", name_, head.status,
              format_duration(pacer_.next_start() - now));
  } else if (retry_after) {
    pacer_.hold(now, *retry_after);
  }
}

void Site::on_received(const Response& response, bool of_outside_url) {
  if (response.id == unsent_) unsent_ = 0;
  --fetching_;
  if (response.error == FetchError::Certificate && !health_.has_answered() && !of_outside_url) {
    block(fmt::format(
        "the certificate of {} cannot be verified: {}. Check the URL, or name the site's authority "
        "with --ca-file.",
        name_, response.error_text));
  }
}

void Site::on_good_answer(Instant started, Instant now) {
  pacer_.on_success(started);
  last_good_ = now;
  failing_ = false;
}

void Site::on_bad_answer(const std::string& reason, Instant started, Instant now) {
  pacer_.on_error(started, now);
  last_error_ = reason;
  failing_ = true;
}

void Site::on_answered() {
  --unanswered_;
  ++uncommitted_;
  if (!health_.refusal().empty()) {
    block(
        fmt::format("{} refuses the crawl: it answers with {}. Ask its operators for access or try later, "
                    "with 'wikicrawl --resume'.",
                    name_, health_.refusal()));
  }
}

void Site::block(std::string reason) {
  if (blocked_.empty()) blocked_ = std::move(reason);
}

void Site::check_give_up_timeout(Instant now) {
  const bool silent = failing_ || (is_busy() && now - recent_starts_.back() >= settings_.give_up_after);
  if (!silent || now - last_good_ < settings_.give_up_after) return;
  block(fmt::format("{} has given no good answer for {} ({}). Run 'wikicrawl --resume' when it is back.",
                    name_, format_duration(now - last_good_), failing_ ? last_error_ : "no answer at all"));
}

std::string Site::why_waiting(Instant now) const {
  const std::string wait = format_duration(pacer_.next_start() - now);
  const std::string cause = last_error_.empty() ? "errors in the last run" : last_error_;
  if (pacer_.state().hold_until > now) return fmt::format("{} asked for a pause; {} left", name_, wait);
  if (failing_ && (health_.in_outage() || !health_.has_answered())) {
    return fmt::format("{} is down; next try in {} ({})", name_, wait, cause);
  }
  if (pacer_.interval() > pacer_.least_interval()) {
    return fmt::format("slowed to one request in {} after {}", format_duration(pacer_.interval()), cause);
  }
  if (pacer_.least_interval() > settings_.min_interval) {
    return fmt::format("robots.txt asks for {} between requests", format_duration(pacer_.least_interval()));
  }
  if (fetching_ > 0 && now - recent_starts_.back() > pacer_.interval() + Seconds(2)) {
    return fmt::format("{} is slow to answer", name_);
  }
  return "";
}

SiteRecord Site::record(bool closing, Instant now) const {
  SiteRecord record{pacer_.state(), health_.record(), next_listing_};
  record.pacer.in_use = !closing;
  if (unsent_ != 0) record.pacer.last_request = now;
  return record;
}

}  // namespace wikicrawl
