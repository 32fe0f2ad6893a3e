#pragma once

#include "crawl/tasks/classified_response.h"
#include "pacing/pacer.h"

namespace wikicrawl {

/// Pauses a pacer as a response's status and Retry-After ask, for a crawl or a download. Returns whether the
/// response is a rate limit. `started` is when its request began.
inline bool obey_pause(Pacer& pacer, const Response& head, Instant started, const Clock& clock) {
  const std::optional<Seconds> retry_after = head.retry_after(clock.unix_time());
  if (is_rate_limit(head)) {
    pacer.on_rate_limit(started, clock.now(), retry_after);
  } else if (retry_after) {
    pacer.hold(clock.now(), *retry_after);
  }
  return is_rate_limit(head);
}

}  // namespace wikicrawl
