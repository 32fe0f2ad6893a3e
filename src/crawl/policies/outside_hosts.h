#pragma once

#include <string>

#include "crawl/tasks/classified_response.h"
#include "model/fleet_record.h"

namespace wikicrawl {

/// Decides when to give up on a host reached through --scope follow. A crawl waits indefinitely for its own
/// sites, but an outside host may be gone for good.
class OutsideHosts {
 public:
  explicit OutsideHosts(std::uint32_t max_attempts) : max_attempts_(max_attempts) {}

  void on_response(const Url& url, const Response& response);
  void on_robots_failure(const Url& url, const std::string& error);
  /// Gives up on the host, and returns true, if the wait that it demands is too long.
  bool gives_up_for_wait(const Url& url, Seconds wait);

  /// Empty unless the host was given up.
  [[nodiscard]] std::string why_given_up(const Url& url) const;
  /// Lists the hosts that were given up in this run.
  [[nodiscard]] const ActivityRecord& activity() const { return activity_; }

  /// Outside hosts are not probed for outages, so every error counts against the page.
  static FetchResult result_of(ClassifiedResponse response);

 private:
  struct Trouble {
    std::uint32_t in_a_row = 0;
    std::uint32_t with_robots = 0;
    std::string verdict;
  };

  void give_up(const Url& url, std::string reason);

  std::uint32_t max_attempts_;
  StringMap<Trouble> by_origin_;
  ActivityRecord activity_;
};

}  // namespace wikicrawl
