#pragma once

#include "crawl/pending_batch.h"

namespace wikicrawl {

/// What the crawl is doing, as far as it matters to the time of a commit.
struct CrawlLoad {
  std::size_t open_requests = 0;
  std::size_t rate_groups = 0;
  bool is_racing = false;               ///< See RateGroup::is_racing().
  Instant next_start = Instant::max();  ///< Of a request that waits only for its pacer.
  Instant next_heartbeat = Instant::max();
  Seconds min_interval{0};
};

/// A commit is due after every response, which bounds what a kill repeats. It waits a moment if it would
/// delay a request, and at a racing rate commits are grouped.
bool commit_is_due(const PendingBatch& batch, const CrawlLoad& load, Instant now);

/// When a commit that was put off has to be considered again; Instant::max() if there is none.
Instant commit_deadline(const PendingBatch& batch, Instant now);

}  // namespace wikicrawl
