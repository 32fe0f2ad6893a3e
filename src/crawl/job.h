#pragma once

#include "crawl/login/session.h"
#include "crawl/rate_group.h"
#include "crawl/tasks/task.h"

namespace wikicrawl {

/// A task whose request has started. Its group and site stay open until it has finished.
struct Job {
  Task task;
  RateGroup& group;
  Site& site;
  Url url;  ///< The one that was requested.
  Instant started;
  std::int64_t unix_time = 0;
  Session::Epoch session = 0;

  // Set when the response has arrived.
  Seconds took{0};
  bool had_rate_limit_status = false;
};

}  // namespace wikicrawl
