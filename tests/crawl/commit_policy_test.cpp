#include "crawl/policies/commit_policy.h"

#include <gtest/gtest.h>

namespace wikicrawl::testing {
namespace {

constexpr Instant kNow{Seconds(1000)};

TEST(CommitPolicy, CommitsEachResponseAndNothingElse) {
  EXPECT_FALSE(commit_is_due({.requests = 3}, {}, kNow));
  EXPECT_TRUE(commit_is_due({.responses = 1, .oldest_response = kNow}, {}, kNow));
  EXPECT_TRUE(commit_is_due({}, {.next_heartbeat = kNow}, kNow));
}

TEST(CommitPolicy, LetsADueRequestGoFirstButNotForLongOrAfterAnError) {
  const CrawlLoad load{.open_requests = 1, .next_start = kNow, .min_interval = Seconds(0.2)};
  PendingBatch batch{.responses = 1, .oldest_response = kNow};
  EXPECT_FALSE(commit_is_due(batch, load, kNow));
  EXPECT_TRUE(commit_is_due(batch, load, commit_deadline(batch, kNow)));
  batch.errors = 1;
  EXPECT_TRUE(commit_is_due(batch, load, kNow));
}

TEST(CommitPolicy, GroupsCommitsAtARacingRate) {
  const CrawlLoad load{.open_requests = 1, .is_racing = true};
  EXPECT_FALSE(commit_is_due({.responses = 31}, load, kNow));
  EXPECT_TRUE(commit_is_due({.responses = 32}, load, kNow));
}

}  // namespace
}  // namespace wikicrawl::testing
