#include "pacing/pacer.h"

#include <algorithm>

namespace wikicrawl {
namespace {

/// Latency varies, so this margin keeps requests a full interval apart when they reach the site.
constexpr double kMargin = 0.015;
constexpr Seconds kLargestMargin{0.1};

/// The base for doubling when the interval is zero.
constexpr Seconds kSmallestBackoff{0.005};
constexpr Seconds kLongBackoff{5};
constexpr Seconds kDefaultRateLimitHold{5};

}  // namespace

Pacer::Pacer(Limits limits, const PacerState& saved, Instant now, std::uint64_t jitter_seed)
    : limits_(limits), state_(saved), random_(jitter_seed) {
  state_.backoff = std::min(state_.backoff, limits_.max_interval);
  state_.hold_until = std::min(state_.hold_until, now + state_.hold_length);
  if (saved.in_use || saved.last_request > now) state_.last_request = now;
  state_.in_use = true;
}

Seconds Pacer::least_interval() const { return std::max(limits_.min_interval, state_.crawl_delay); }

Seconds Pacer::interval() const { return std::max(least_interval(), state_.backoff); }

Instant Pacer::next_start() const {
  const Seconds least = least_interval() + std::min(least_interval() * kMargin, kLargestMargin);
  return std::max(state_.last_request + std::max(least, state_.backoff), state_.hold_until);
}

void Pacer::on_success(Instant request_start) {
  if (request_start < last_slowdown_) return;  // Sent before the last error, so no sign of recovery.
  const double gentle = state_.rate_limited ? 0.9 : 0.7;
  state_.backoff *= state_.backoff > kLongBackoff ? 0.5 : gentle;
  if (state_.backoff <= std::max(least_interval(), kSmallestBackoff)) {
    state_.backoff = Seconds{0};
    state_.rate_limited = false;
  }
}

void Pacer::on_error(Instant request_start, Instant now) {
  if (request_start < last_slowdown_) return;  // Concurrent failures count as one error.
  const double factor = std::uniform_real_distribution<>(2.0, 2.5)(random_);
  state_.backoff = std::min(std::max(interval(), kSmallestBackoff) * factor, limits_.max_interval);
  last_slowdown_ = now;
}

void Pacer::on_rate_limit(Instant request_start, Instant now, std::optional<Seconds> retry_after) {
  on_error(request_start, now);
  state_.rate_limited = true;
  hold(now, retry_after.value_or(kDefaultRateLimitHold));
}

void Pacer::hold(Instant now, Seconds length) {
  if (now + length <= state_.hold_until) return;
  state_.hold_until = now + length;
  state_.hold_length = length;
}

}  // namespace wikicrawl
