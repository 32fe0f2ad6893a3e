#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "base/clock.h"

namespace wikicrawl {

/// What a pacer must remember across a restart.
struct PacerState {
  Seconds backoff{0};  ///< The interval raised by errors; zero at full speed.
  Seconds crawl_delay{0};
  Instant last_request;
  Instant hold_until;
  Seconds hold_length{0};     ///< Caps the hold if the wall clock is set back between two runs.
  bool rate_limited = false;  ///< The backoff began with a 429, so recovery is slower.
  bool in_use = false;        ///< Requests may have been sent after this state was saved.
};

/// Decides when the next request to one rate group may start. It reads no clock and does no I/O.
class Pacer {
 public:
  struct Limits {
    Seconds min_interval;
    Seconds max_interval;
  };

  Pacer(Limits limits, const PacerState& saved, Instant now, std::uint64_t jitter_seed);

  [[nodiscard]] Instant next_start() const;
  [[nodiscard]] Seconds interval() const;
  /// Returns the interval at full speed.
  [[nodiscard]] Seconds least_interval() const;
  [[nodiscard]] const PacerState& state() const { return state_; }

  void set_crawl_delay(Seconds delay) { state_.crawl_delay = delay; }
  /// Notes when a request was sent, which is later than when connecting started.
  void request_sent(Instant now) { state_.last_request = now; }
  void on_success(Instant request_start);
  void on_error(Instant request_start, Instant now);
  void on_rate_limit(Instant request_start, Instant now, std::optional<Seconds> retry_after);
  /// Lets no request start for this long.
  void hold(Instant now, Seconds length);

 private:
  Limits limits_;
  PacerState state_;
  Instant last_slowdown_;
  std::mt19937_64 random_;
};

}  // namespace wikicrawl
