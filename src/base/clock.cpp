#include "base/clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>

namespace wikicrawl {

Instant SystemClock::now() const {
  return calendar_start_ + (std::chrono::steady_clock::now() - steady_start_);
}

std::int64_t SystemClock::unix_time() const { return std::time(nullptr); }

std::string iso_time(std::int64_t unix_time) {
  const std::time_t time = unix_time;
  std::tm utc{};
  gmtime_r(&time, &utc);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday,
                     utc.tm_hour, utc.tm_min, utc.tm_sec);
}

std::string format_duration(Seconds duration) {
  const double seconds = std::clamp(duration.count(), 0.0, 1e15);
  if (seconds < 9.9) return fmt::format("{:.2g} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 120) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
  return fmt::format("{} d {} h", whole / 86400, whole % 86400 / 3600);
}

}  // namespace wikicrawl
