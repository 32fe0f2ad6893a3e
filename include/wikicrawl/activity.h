#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "wikicrawl/status.h"

namespace wikicrawl {

/// A histogram of durations in seconds. Stores hold the counts, so the bounds must never change.
struct WIKICRAWL_API Latencies {
  static constexpr std::array kBounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                      0.25,  0.5,    1.0,   2.5,  5.0,   10.0, 30.0};

  std::vector<std::uint64_t> counts;  ///< Up to each bound and above the last; missing ones are 0.
  std::chrono::duration<double> sum{0};

  void add(std::chrono::duration<double> latency);
  void add(const Latencies& other);
};

/// The requests of all runs together.
struct WIKICRAWL_API Traffic {
  struct Answers {
    int status = 0;  ///< 0 where no whole answer came.
    std::uint64_t count = 0;
  };

  std::vector<Answers> answers;  ///< By status.
  Latencies fetch;
  Latencies parse;
  Latencies commit;

  void count_answer(int status, std::chrono::duration<double> latency);
  void add(const Traffic& other);
  /// Counts the responses that slow a crawl down. A dead link is not among them.
  [[nodiscard]] std::uint64_t errors() const;
};

struct UnresponsiveHost {
  std::string host;
  std::string reason;
};

/// What is being done to a store, or was left unfinished.
struct Work {
  std::string name;  ///< "crawl", "refresh", "import", "render" or "reextract"; empty if nothing is.
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown. An import counts the bytes of its file, and all else URLs.
  std::string file{};
};

/// What a monitor shows of a store, as of its last commit. Times are seconds since 1970, UTC.
struct Activity {
  CorpusStatus status;
  Work work;
  Traffic traffic;
  std::string blocked;  ///< Why a site's refusal ended the last run, or empty.
  std::string waiting;  ///< Why the crawl was slower than allowed, or empty.
  std::int64_t waiting_noted_at = 0;
  std::int64_t waits_until = 0;
  std::uint64_t unresponsive = 0;
  std::vector<UnresponsiveHost> unresponsive_hosts;  ///< The first few.
};

}  // namespace wikicrawl
