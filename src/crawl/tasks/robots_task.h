#pragma once

#include <variant>

#include "http/message.h"

namespace wikicrawl {

inline constexpr std::string_view kRobotsPath = "/robots.txt";

/// One request for an origin's robots.txt. Each redirect takes another task.
struct RobotsTask {
  struct Rules {
    std::string text;
  };
  /// The response has no rules. A broken server gives such responses too; see RobotsCache.
  struct NoRules {
    bool is_definite = false;  ///< A 404, a 410 or plain text, as opposed to a refusal or an HTML page.
  };
  struct Redirect {
    Url target;
  };
  struct Failure {
    std::string reason;
  };
  using Result = std::variant<Rules, NoRules, Redirect, Failure>;

  Url subject;  ///< The URL that waits for the rules.
  Url url;
  int redirects = 0;  ///< That led to `url`.
  bool is_outside = false;

  [[nodiscard]] Request request() const { return {.url = url}; }
  [[nodiscard]] Result interpret(const Response& response) const;
};

}  // namespace wikicrawl
