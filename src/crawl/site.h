#pragma once

#include "crawl/policies/outage_detector.h"

namespace wikicrawl {

/// One site during a run: whether it works, and whether the run still asks it. Its RateGroup does the pacing.
class Site {
 public:
  Site(std::string name, bool outside, OutageRecord saved, std::size_t start_urls, Instant now);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] QueueId queue() const { return queue_; }

  /// Returns false while one of the site's open requests has to end first.
  [[nodiscard]] bool may_start(bool alone) const;
  void on_started(bool alone, Instant now);
  void on_finished();
  [[nodiscard]] bool is_busy() const { return open_requests_ > 0; }

  void on_success(Instant now);
  void on_error(const std::string& reason, Seconds max_backoff, Instant now);
  [[nodiscard]] bool is_failing() const { return last_error_.has_value(); }
  /// Returns when the site's own backoff ends. It needs one, as good responses of its neighbours undo the
  /// group's.
  [[nodiscard]] Instant retry_at() const { return retry_at_; }
  [[nodiscard]] Instant last_start() const { return last_start_; }
  /// Returns why it seems to be down, or an empty string.
  [[nodiscard]] std::string why_down() const;

  /// Stops requests to the site for this run. The first reason stays.
  void block(std::string reason);
  /// Blocks the site if it has failed, or held the crawl with Retry-After, for longer than --give-up-after.
  void check_give_up_timeout(Seconds timeout, Instant held_until, Instant now);
  /// Returns why this run has stopped asking the site; empty while it goes on.
  [[nodiscard]] const std::string& blocked() const { return blocked_; }

  OutageDetector outages;
  bool is_outside;     ///< --scope follow led to it.
  std::string advice;  ///< That of its latest response.

 private:
  std::string name_;
  QueueId queue_;
  std::size_t open_requests_ = 0;
  bool runs_alone_ = false;
  Instant last_start_;
  Instant last_success_;
  std::optional<std::string> last_error_;  ///< Set unless the last response was good.
  Seconds backoff_{0};
  Instant retry_at_;
  std::string blocked_;
};

}  // namespace wikicrawl
