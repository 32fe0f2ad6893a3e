#include "base/clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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
  const std::time_t time = unix_time;
  std::tm utc{};
  gmtime_r(&time, &utc);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday,
                     utc.tm_hour, utc.tm_min, utc.tm_sec);
}

std::optional<std::int64_t> parse_iso_time(std::string_view text) {
  const auto part = [](std::string_view from, std::size_t at, std::size_t size) {
    return static_cast<int>(at < from.size() ? parse_integer(from.substr(at, size)).value_or(0) : 0);
  };
  const std::chrono::year_month_day date{std::chrono::year(part(text, 0, 4)),
                                         std::chrono::month(part(text, 5, 2)),
                                         std::chrono::day(part(text, 8, 2))};
  if (text.size() < 10 || !date.ok()) return std::nullopt;
  const std::string_view time = text.substr(10, text.find_first_of("Z+-", 10) - 10);
  const std::string zone = replace_all(text.substr(10 + time.size()), ":", "");
  const int offset = (zone.starts_with('-') ? -60 : 60) * ((part(zone, 1, 2) * 60) + part(zone, 3, 2));
  return std::chrono::sys_seconds(std::chrono::sys_days(date)).time_since_epoch().count() +
         (part(time, 1, 2) * 3600) + (part(time, 4, 2) * 60) + part(time, 7, 2) - offset;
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
