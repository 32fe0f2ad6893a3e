#pragma once

#include <algorithm>

#include "base/clock.h"

namespace wikicrawl {

/// Listings follow the API's stricter rules on top of the pacer: one request at a time, 200 a minute, and a
/// pause after a slow response.
class ListingPacer {
 public:
  /// `was_in_use` says that a request may have been sent after `saved` was stored.
  ListingPacer(Instant saved, bool was_in_use, Seconds max_backoff, Instant now)
      : max_backoff_(max_backoff),
        next_(std::clamp(saved, now + (was_in_use ? kGap : Seconds(0)), now + kPauseAfterSlow)) {}

  [[nodiscard]] Instant next_start() const { return is_open_ ? Instant::max() : next_; }
  [[nodiscard]] Instant state() const { return next_; }

  void on_started() { is_open_ = true; }

  void on_finished(bool failed, Seconds took, Instant now) {
    is_open_ = false;
    // Good responses for pages undo the pacer's backoff, so a failing listing needs one of its own.
    backoff_ = failed ? std::min(std::max(backoff_, kGap) * 2, max_backoff_) : Seconds(0);
    next_ = now + std::max(took > kSlow ? kPauseAfterSlow : kGap, backoff_);
  }

 private:
  static constexpr Seconds kGap{0.3};
  static constexpr Seconds kSlow{1};
  static constexpr Seconds kPauseAfterSlow{5};

  Seconds max_backoff_;
  Instant next_;
  Seconds backoff_{0};
  bool is_open_ = false;
};

}  // namespace wikicrawl
