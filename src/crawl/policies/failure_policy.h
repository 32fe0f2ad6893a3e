#pragma once

#include "crawl/crawl_state.h"
#include "crawl/dependencies.h"
#include "crawl/job.h"

namespace wikicrawl {

/// Decides what each response means for the pace, for its site and for its URL, and adds the results to the
/// pending batch.
class FailurePolicy {
 public:
  FailurePolicy(const CrawlDependencies& world, CrawlState& state) : world_(world), state_(state) {}

  /// The status and headers of an error. They can arrive long before its body.
  void on_error_head(const Job& job, const Response& head);
  /// The whole response, before it is interpreted.
  void on_received(const Job& job, const Response& response);

  // One of these follows.
  void on_robots(const Job& job, const RobotsTask::Result& result);
  void on_login(const Job& job, const Response& response);
  void on_classified(const Job& job, ClassifiedResponse response);

 private:
  /// Returns whether the response is void, as a new login or the end of the run comes first.
  bool on_login_demand(const Job& job, const ClassifiedResponse& response);
  void put_back(const Job& job, const std::string& reason);
  void on_listing(const Job& job, const ClassifiedResponse& response);
  void add_results(const Job& job, ClassifiedResponse response);
  void slow_down(const Job& job, const std::string& reason);

  const CrawlDependencies& world_;
  CrawlState& state_;
};

}  // namespace wikicrawl
