#pragma once

#include "crawl/robots_cache.h"
#include "model/fetch_result.h"

namespace wikicrawl {

/// What has happened since the last commit. A kill loses exactly this, so those URLs are still queued.
struct PendingBatch {
  std::vector<UrlUpdate> updates;
  std::vector<RobotsFile> robots_files;
  bool met_new_wiki = false;
  bool met_new_site = false;
  bool plan_is_due = false;  ///< A listing or the refresh may be able to take its next step.

  Traffic traffic;
  std::uint64_t requests = 0;
  std::uint64_t rate_limits = 0;

  std::size_t responses = 0;  ///< Of pages, probes and listings.
  Instant oldest_response;
  std::size_t errors = 0;             ///< Responses that slowed a rate group down.
  std::size_t awaited_responses = 0;  ///< Those that further requests depend on, such as a listing's.
  std::size_t decisions = 0;  ///< Made with no request: a URL rejected, a rate group opened or released.

  /// A backoff must survive a kill, and the crawl cannot go on until the other two are stored.
  [[nodiscard]] bool is_urgent() const { return rate_limits + errors + awaited_responses + decisions > 0; }
};

}  // namespace wikicrawl
