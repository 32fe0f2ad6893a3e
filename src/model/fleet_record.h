#pragma once

#include "base/clock.h"
#include "model/rate_group_record.h"
#include "wikicrawl/activity.h"

namespace wikicrawl {

/// What the crawl was doing at its last commit.
struct ActivityRecord {
  std::string waiting;  ///< Why it was slower than allowed, or empty.
  std::uint64_t unresponsive_count = 0;
  std::vector<UnresponsiveHost> unresponsive;  ///< The first few.
  std::int64_t noted_at = 0;
  std::int64_t waits_until = 0;  ///< The next request of the rate group that waits longest.
};

struct WorkerRecord {
  std::string name;
  Instant expires;  ///< The end of its lease, by the store's clock.
  std::vector<RateGroupId> groups;
  ActivityRecord activity;
  bool refreshes = false;
};

/// Which worker holds which rate group, in a store that workers share.
struct FleetRecord {
  struct Finished {
    RateGroupId group = 0;
    std::string refusal;  ///< Empty if it only had no work left.
  };
  std::vector<WorkerRecord> workers;
  std::vector<Finished> finished;
  std::uint64_t joins = 0;  ///< A worker that joins may bring work that is not queued yet, such as a refresh.
};

}  // namespace wikicrawl
