#pragma once

#include <string_view>

namespace wikicrawl {

/// What a page asks of robots, in <meta name="robots"> and X-Robots-Tag.
struct PageDirectives {
  bool noindex = false;
  bool nofollow = false;

  /// Adds a list such as "noindex, nofollow". After "otherbot:" the list speaks to that agent only.
  void add(std::string_view list, std::string_view agent);
};

}  // namespace wikicrawl
