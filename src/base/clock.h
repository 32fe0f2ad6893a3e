#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::system_clock, Seconds>;

class Clock {
 public:
  virtual ~Clock() = default;

  /// Returns the time for waits. It starts at the wall-clock time, then runs monotonically even if the wall
  /// clock is changed.
  [[nodiscard]] virtual Instant now() const = 0;
  /// Returns the time for dates that are shown to people.
  [[nodiscard]] virtual std::int64_t unix_time() const = 0;
};

class SystemClock final : public Clock {
 public:
  [[nodiscard]] Instant now() const override;
  [[nodiscard]] std::int64_t unix_time() const override;

 private:
  /// Returns the time since boot. Unlike std::chrono::steady_clock, it keeps counting during suspend, when
  /// leases expire too.
  static Seconds since_boot();

  Instant calendar_start_ = std::chrono::system_clock::now();
  Seconds steady_start_ = since_boot();
};

/// Writes a time like "2026-01-31T02:00:00Z".
std::string iso_time(std::int64_t unix_time);
/// Parses that format, also with a time zone, with fewer parts, or as a bare date.
std::optional<std::int64_t> parse_iso_time(std::string_view text);
/// Writes a duration like "0.4 s", "12 s", "3 min 20 s", "5 h 2 min", "12 d 4 h"
std::string format_duration(Seconds duration);

}  // namespace wikicrawl
