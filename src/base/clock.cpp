#include "base/clock.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>

#include "base/strings.h"

namespace wikicrawl {

Seconds SystemClock::since_boot() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Instant SystemClock::now() const { return calendar_start_ + (since_boot() - steady_start_); }

std::int64_t SystemClock::unix_time() const { return std::time(nullptr); }

std::string iso_time(std::int64_t unix_time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(unix_time)));
}

std::optional<std::int64_t> parse_iso_time(std::string_view text) {
  const std::string terminated(text);
  std::tm time{};
  const char* rest = strptime(terminated.c_str(), "%F", &time);
  if (rest == nullptr) return std::nullopt;
  if (*rest == 'T' || *rest == ' ') ++rest;
  for (const char* part : {"%R", ":%S", "%z"}) {
    rest += *rest == '.' ? std::strspn(rest, ".0123456789") : 0;  // A fraction of a second.
    if (const char* end = strptime(rest, part, &time)) rest = end;
  }
  const std::int64_t offset = time.tm_gmtoff;
  return timegm(&time) - offset;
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
