#pragma once

#include "crawl/policies/failure_policy.h"
#include "crawl/scheduler.h"

namespace wikicrawl {

/// Sends requests, has their responses interpreted, and hands the results to the failure policy.
class Dispatcher {
 public:
  Dispatcher(const CrawlDependencies& world, CrawlState& state, OpenGroups& groups)
      : world_(world), state_(state), groups_(groups), policy_(world, state) {}

  void send(Scheduler::Start start);
  /// Returns once something has happened, or at `moment`.
  void wait_until(Instant moment);

  [[nodiscard]] std::size_t open_requests() const { return jobs_.size(); }
  [[nodiscard]] std::uint64_t requests_sent() const { return last_request_; }

 private:
  void pace_foreign_group(const Job& job);
  void on_received(Response response);
  /// On the parser pool if that is slow.
  template <typename TypedTask>
  void interpret(const TypedTask& task, const Job& job, Response response);
  void interpret(const RobotsTask& task, const Job& job, const Response& response);
  void interpret(const LoginTask& task, const Job& job, const Response& response);
  void on_void(const Job& job, RequestId id);
  void on_classified(RequestId id, ClassifiedResponse response);
  void finish(RequestId id);

  const CrawlDependencies& world_;
  CrawlState& state_;
  OpenGroups& groups_;
  FailurePolicy policy_;
  std::map<RequestId, Job> jobs_;
  RequestId last_request_ = 0;
};

}  // namespace wikicrawl
