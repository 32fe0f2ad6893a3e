#pragma once

#include <map>

#include "crawl/tasks/robots_task.h"
#include "frontier/scope.h"
#include "robots/robots_txt.h"

namespace wikicrawl {

struct RobotsFile {
  std::string origin;
  std::string text;
};

/// Holds each origin's robots.txt, and says when one must be fetched: once a run, and twice a day.
class RobotsCache {
 public:
  explicit RobotsCache(std::string agent) : agent_(std::move(agent)) {}

  /// The task that must come before `url`, if its origin's rules are missing or old.
  [[nodiscard]] std::optional<RobotsTask> task_before(const Url& url, Instant now) const;
  /// Takes that task's result. Returns the files that have now arrived.
  std::vector<RobotsFile> add(const RobotsTask& task, const RobotsTask::Result& result, Instant now);

  /// Null until the origin's file has arrived.
  [[nodiscard]] const RobotsTxt* rules(const Url& url) const;
  /// The longest that any origin of this rate group asks for.
  [[nodiscard]] Seconds crawl_delay(const std::string& rate_group) const;

  /// For a rate group that another worker takes over, and may get newer rules for.
  void forget(const std::string& rate_group);
  /// Bounds the memory of a crawl of many hosts.
  void shrink(const std::function<bool(const std::string& rate_group)>& is_needed);

 private:
  struct Origin {
    std::optional<RobotsTxt> rules;
    Instant fetched_at;
    std::string rate_group;
    std::optional<Url> redirected_to;
    int redirects = 0;
  };

  std::string agent_;
  std::map<std::string, Origin> origins_;
};

/// `decision`, unless `rules` disallow the URL. Null rules allow everything.
Decision apply_robots(const RobotsTxt* rules, const Url& url, Decision decision);

}  // namespace wikicrawl
