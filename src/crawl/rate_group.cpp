#include "crawl/rate_group.h"

#include <fmt/format.h>

namespace wikicrawl {
namespace {

/// In requests a second.
constexpr std::size_t kRacingRate = 64;
/// How many further requests may await a commit at that rate.
constexpr std::size_t kRacingBacklog = 64;

}  // namespace

RateGroup::RateGroup(std::string name, const CrawlSettings& settings, const RateGroupRecord& saved,
                     Instant now)
    : pacer({settings.min_interval, settings.max_interval}, saved.pacer, now,
            hash64(name) + static_cast<std::uint64_t>(now.time_since_epoch().count() * 1000)),
      listing_pacer(saved.next_listing, saved.pacer.in_use, settings.max_interval, now),
      name_(std::move(name)),
      id_(hash64(name_)),
      settings_(settings) {}

bool RateGroup::is_outside() const { return std::ranges::all_of(sites, &Site::is_outside); }

std::optional<Instant> RateGroup::next_start(Instant now) const {
  // A request keeps its slot until it is committed, which bounds what a kill can repeat.
  const std::size_t slots = settings_.concurrency + (is_racing(now) ? kRacingBacklog : 0);
  if (fetching_ >= settings_.concurrency || unfinished_ + uncommitted_ >= slots) return std::nullopt;
  if (unsent_ != 0 && pacer.interval() > Seconds(0)) return std::nullopt;
  return pacer.next_start();
}

void RateGroup::on_started(RequestId id, Instant now) {
  has_changed_ = true;
  unsent_ = id;
  ++fetching_;
  ++unfinished_;
  pacer.request_sent(now);  // In case the connection fails and on_sent() never comes.
  recent_starts_.push_back(now);
  if (recent_starts_.size() > kRacingRate) recent_starts_.pop_front();
}

void RateGroup::on_sent(RequestId id, Instant now) {
  if (id == unsent_) unsent_ = 0;
  pacer.request_sent(now);
}

void RateGroup::on_received(RequestId id) {
  if (id == unsent_) unsent_ = 0;
  --fetching_;
}

void RateGroup::on_finished() {
  --unfinished_;
  ++uncommitted_;
}

void RateGroup::on_committed() {
  uncommitted_ = 0;
  has_changed_ = is_busy();
}

bool RateGroup::is_racing(Instant now) const {
  return recent_starts_.size() == kRacingRate && now - recent_starts_.front() < Seconds(1);
}

std::size_t RateGroup::most_uncommitted_requests(const CrawlSettings& settings) {
  return settings.concurrency + (settings.min_interval * kRacingRate < Seconds(1) ? kRacingBacklog : 0);
}

std::string RateGroup::why_waiting(Instant now) const {
  if (std::ranges::none_of(sites, &std::string::empty, &Site::blocked)) return "";
  const std::string wait = format_duration(pacer.next_start() - now);
  if (pacer.state().hold_until > now) return fmt::format("{} asked for a pause; {} left", name_, wait);
  for (const Site& site : sites) {
    if (const std::string cause = site.why_down(); !cause.empty() && site.blocked().empty())
      return fmt::format("{} is down; next try in {} ({})", site.name(), wait, cause);
  }
  if (pacer.interval() > pacer.least_interval()) {
    return fmt::format("slowed to one request in {} after {}", format_duration(pacer.interval()),
                       last_error.empty() ? "errors in the last run" : last_error);
  }
  if (pacer.least_interval() > settings_.min_interval)
    return fmt::format("robots.txt asks for {} between requests", format_duration(pacer.least_interval()));
  if (fetching_ > 0 && now - recent_starts_.back() > pacer.interval() + Seconds(2))
    return fmt::format("{} is slow to answer", name_);
  return "";
}

RateGroupRecord RateGroup::record(bool closing, Instant now) const {
  RateGroupRecord record{pacer.state(), listing_pacer.state()};
  record.pacer.in_use = !closing;
  if (unsent_ != 0) record.pacer.last_request = now;
  return record;
}

}  // namespace wikicrawl
