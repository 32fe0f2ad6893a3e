#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/clock.h"

namespace wikicrawl {

/// A histogram. Stores hold the counts, so the bounds must never change.
struct Latencies {
  static constexpr std::array kBounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                      0.25,  0.5,    1.0,   2.5,  5.0,   10.0, 30.0};

  std::vector<std::uint64_t> counts;  ///< Up to each bound and above the last; missing ones are 0.
  Seconds sum{0};

  void add(Seconds latency);
  void add(const Latencies& other);
};

struct Traffic {
  struct Answers {
    int status = 0;  ///< 0 where no whole answer came.
    std::uint64_t count = 0;
  };

  std::vector<Answers> answers;  ///< By status.
  Latencies fetch;
  Latencies parse;
  Latencies commit;

  void count_answer(int status, Seconds latency);
  void add(const Traffic& other);
  /// The answers that slow a crawl down. A dead link is none.
  [[nodiscard]] std::uint64_t errors() const;
};

}  // namespace wikicrawl
