#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontier/scope.h"
#include "http/message.h"
#include "robots/robots_txt.h"

namespace wikicrawl {

/// Holds each origin's robots.txt, and says when one must be fetched: once a run, and twice a day.
class RobotsCache {
 public:
  struct Update {
    std::string origin;
    std::string text;
  };

  explicit RobotsCache(std::string agent) : agent_(std::move(agent)) {}

  /// The URL to request before anything else on `url`'s origin, if its rules are missing or old.
  [[nodiscard]] std::optional<Url> request_due(const Url& url, Instant now) const;
  /// Takes the response to that request. Returns what went wrong, or an empty string.
  std::string on_response(const Url& url, const Response& response, Instant now);
  /// The files that have arrived since the last call.
  std::vector<Update> take_updates() { return std::exchange(updates_, {}); }

  /// For a site that another worker takes over, and may get newer rules for.
  void forget(const std::string& budget) {
    std::erase_if(origins_, [&](const auto& origin) { return origin.second.budget == budget; });
  }
  /// Keeps a crawl of many hosts within its memory.
  void forget_unless(const std::function<bool(const std::string& budget)>& is_needed);

  /// Null until the origin's file has arrived.
  [[nodiscard]] const RobotsTxt* rules(const Url& url) const;
  /// The longest that any origin of this request budget asks for.
  [[nodiscard]] Seconds crawl_delay(const std::string& budget) const;

 private:
  struct Origin {
    std::optional<RobotsTxt> rules;
    Instant fetched_at;
    std::optional<Url> next_hop;
    int hops = 0;
    std::string budget;
  };

  void accept(const std::string& origin, std::string text, Instant now);

  std::string agent_;
  std::map<std::string, Origin> origins_;
  std::vector<Update> updates_;
};

/// `decision`, unless `rules` close the URL. Null rules close nothing.
Decision apply_robots(const RobotsTxt* rules, const Url& url, Decision decision);

}  // namespace wikicrawl
