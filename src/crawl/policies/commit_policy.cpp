#include "crawl/policies/commit_policy.h"

namespace wikicrawl {
namespace {

/// A commit can take this long, so a request that is due sooner goes first.
constexpr Seconds kSlowCommit{0.05};
/// With many sites some request is always due, so a response waits no longer than this.
constexpr Seconds kLongestDelay{0.15};
constexpr std::size_t kResponsesInAGroupCommit = 32;

}  // namespace

bool commit_is_due(const PendingBatch& batch, const CrawlLoad& load, Instant now) {
  if (batch.is_urgent() || batch.plan_is_due || now >= load.next_heartbeat) return true;
  if (batch.responses == 0) return false;
  const bool would_delay_a_request = (load.open_requests > 0 || load.rate_groups > 1) &&
                                     load.min_interval > kSlowCommit * 2 &&
                                     load.next_start < now + kSlowCommit;
  if (would_delay_a_request && now < batch.oldest_response + kLongestDelay) return false;
  return !load.is_racing || load.open_requests == 0 || batch.responses >= kResponsesInAGroupCommit;
}

Instant commit_deadline(const PendingBatch& batch, Instant now) {
  const Instant deadline = batch.oldest_response + kLongestDelay;
  return batch.responses > 0 && deadline > now ? deadline : Instant::max();
}

}  // namespace wikicrawl
