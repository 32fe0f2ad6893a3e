#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"

namespace wikicrawl {

/// The rules that one robots.txt (RFC 9309) gives one agent.
class RobotsTxt {
 public:
  /// Whole lines up to this size are read. The standard asks for at least 500 KiB.
  static constexpr std::size_t kMaxBytes = 1 << 20;

  struct Verdict {
    bool allowed = true;
    std::string rule;  ///< Such as "Disallow: /w/ (line 3)"; empty where no rule matches.
  };

  /// Accepts any bytes, and skips invalid lines.
  RobotsTxt(std::string_view text, std::string_view agent);

  /// Finds the rule for a URL. `target` is a URL's escaped path and query.
  [[nodiscard]] Verdict check(std::string_view target) const;
  /// Returns whether any line names an agent or a sitemap. An error page has none.
  [[nodiscard]] bool has_directives() const { return names_an_agent_ || !sitemaps_.empty(); }
  [[nodiscard]] Seconds crawl_delay() const { return crawl_delay_; }
  [[nodiscard]] const std::vector<std::string>& sitemaps() const { return sitemaps_; }

 private:
  struct Rule {
    bool allow;
    std::string pattern;
    std::size_t line;
  };
  std::vector<Rule> rules_;  ///< In order of precedence.
  bool names_an_agent_ = false;
  Seconds crawl_delay_{0};
  std::vector<std::string> sitemaps_;
};

}  // namespace wikicrawl
