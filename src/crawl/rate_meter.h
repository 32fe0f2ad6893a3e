#pragma once

#include <cstdint>
#include <deque>

#include "base/clock.h"

namespace wikicrawl {

/// How fast a count has grown in the last half minute.
class RateMeter {
 public:
  double update(Instant now, std::uint64_t count) {
    constexpr Seconds kWindow{30};
    samples_.emplace_back(now, count);
    while (samples_.size() > 2 && now - samples_[1].first >= kWindow) samples_.pop_front();
    const Seconds span = now - samples_.front().first;
    return span > Seconds(0) ? static_cast<double>(count - samples_.front().second) / span.count() : 0;
  }

 private:
  std::deque<std::pair<Instant, std::uint64_t>> samples_;
};

}  // namespace wikicrawl
