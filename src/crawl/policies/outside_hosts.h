#pragma once

#include <string>

#include "crawl/tasks/classified_response.h"
#include "model/fleet_record.h"

namespace wikicrawl {

/// Decides when to give up on a host that --scope follow led to. A crawl waits for its own sites without
/// end, but any of these may be gone for good.
class OutsideHosts {
 public:
  explicit OutsideHosts(std::uint32_t max_attempts) : max_attempts_(max_attempts) {}

  void on_response(const Url& url, const Response& response);
  void on_robots_failure(const Url& url, const std::string& error);
  /// Gives the host up if it asks for so long a wait.
  bool gives_up_for_wait(const Url& url, Seconds wait);

  /// Empty while it is still asked.
  [[nodiscard]] std::string why_given_up(const Url& url) const;
  /// With the hosts that were given up in this run.
  [[nodiscard]] const ActivityRecord& activity() const { return activity_; }

  /// With no probes, every error counts against the page.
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
