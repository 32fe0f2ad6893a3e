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
///
/// A response without rules may come from a site that is down. So the last good rules hold until the site is
/// seen to work and robots.txt is read again.
class RobotsCache {
 public:
  /// Gives an origin's text from earlier runs, or an empty string.
  using StoredText = std::function<std::string(const std::string& origin)>;

  RobotsCache(std::string agent, StoredText stored) : agent_(std::move(agent)), stored_(std::move(stored)) {}

  /// Returns the task that must come before `url`, if its origin's rules are missing or old.
  [[nodiscard]] std::optional<RobotsTask> task_before(const Url& url, Instant now) const;
  /// Takes that task's result. Returns the files that have now arrived.
  std::vector<RobotsFile> add(const RobotsTask& task, const RobotsTask::Result& result, Instant now);

  /// Takes any other response of the origin. `is_good` says that it shows the site at work.
  void on_response(const Url& url, bool is_good);
  /// Drops stored rules that allow no request, once robots.txt has been absent for some seconds. Under them
  /// the site cannot be seen to work. Until then this returns false, and the file is requested again.
  bool drop_held_rules(const Url& url, Instant now);
  /// Returns whether its rules are stored ones, and robots.txt has since seemed to be deleted.
  [[nodiscard]] bool seems_deleted(const Url& url) const;

  /// Returns the origin's rules, or null until its file has arrived.
  [[nodiscard]] const RobotsTxt* rules(const Url& url) const;
  /// Returns the longest that any origin of this rate group asks for.
  [[nodiscard]] Seconds crawl_delay(const std::string& rate_group) const;

  /// Forgets the rules of a rate group that another worker takes over, and may get newer rules for.
  void forget(const std::string& rate_group);
  /// Bounds the memory of a crawl of many hosts.
  void shrink(const std::function<bool(const std::string& rate_group)>& is_needed);

 private:
  enum class Trust : std::uint8_t {
    Confirmed,
    Unopposed,    ///< It is absent, as before. That stands if the site's next response is good.
    Provisional,  ///< It is read again after the site's next good response.
    RereadDue,
  };

  struct Origin {
    std::optional<RobotsTxt> rules;
    Instant fetched_at;
    std::string rate_group;
    std::optional<Url> redirected_to;
    int redirects = 0;
    Trust trust = Trust::Confirmed;
    std::optional<Instant> absent_since;  ///< Set while stored rules are held against a definite absence.
  };

  /// Returns the text that now holds for the origin.
  std::string take(const std::string& name, const RobotsTask::Result& result, Instant now);

  std::string agent_;
  StoredText stored_;
  std::map<std::string, Origin> origins_;
};

/// Returns `decision`, unless `rules` disallow the URL. Null rules allow everything.
Decision apply_robots(const RobotsTxt* rules, const Url& url, Decision decision);

}  // namespace wikicrawl
