#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>

#include "base/clock.h"

namespace wikicrawl::testing {

/// Simulated time, which passes only while every simulated process sleeps.
class FakeClock final : public Clock {
 public:
  [[nodiscard]] Instant now() const override { return now_; }
  [[nodiscard]] std::int64_t unix_time() const override {
    return static_cast<std::int64_t>(now_.time_since_epoch().count());
  }
  [[nodiscard]] Seconds elapsed() const { return now_ - kStart; }

  /// Throws Error after three simulated months, which ends a crawl that would never end.
  void sleep_until(Instant moment);
  /// Runs `process` with 0 to `count` - 1, each on its own thread. Only one runs at a time, the one that is
  /// due first, so the result is deterministic. Rethrows the first exception.
  void run_together(int count, const std::function<void(int)>& process);
  /// The number of the process that is running.
  [[nodiscard]] int running() const { return running_; }

 private:
  static constexpr Instant kStart{Seconds(1'800'000'000)};

  void wake_next();
  void wait_for_turn(int process);

  Instant now_ = kStart;
  std::set<std::pair<Instant, int>> sleepers_;
  int running_ = 0;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
};

}  // namespace wikicrawl::testing
