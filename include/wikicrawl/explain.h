#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Whether a URL would be fetched, and what has happened to it. docs/commands.md explains the fields under
/// `explain`.
struct Explanation {
  std::string url;  ///< In the spelling that the crawl uses.
  bool allowed = false;
  std::string reason;  ///< The rule that decides.
  std::string robots;  ///< What robots.txt says, or that none is known.
  std::string state;
  std::string history;
  std::optional<std::uint32_t> depth;
  std::string linked_from;
  std::string redirects_to;
};

/// Applies a crawl's rules to one URL, with no request. The options change the store's settings for this
/// call, and the store need not exist. `robots` is the path of a file to take in place of the site's
/// robots.txt.
WIKICRAWL_API Explanation explain(std::string_view url, const CrawlOptions& options = {},
                                  const std::string& robots = {});

}  // namespace wikicrawl
