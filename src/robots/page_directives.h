#pragma once

#include <string_view>

namespace wikicrawl {

/// A page's directives for robots, from <meta name="robots"> and X-Robots-Tag.
struct PageDirectives {
  bool noindex = false;
  bool nofollow = false;

  /// Adds a list such as "noindex, nofollow". Directives after "otherbot:" apply to that agent only.
  void add(std::string_view list, std::string_view agent);
};

}  // namespace wikicrawl
