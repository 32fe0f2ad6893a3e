#pragma once

#include <optional>
#include <string>

#include "store/store.h"

namespace wikicrawl {

struct UrlFindings {
  std::string url;  ///< In the spelling that the crawl uses.
  bool allowed = false;
  std::string reason;  ///< The rule that decides.
  std::string robots;  ///< What robots.txt says, or that none is known.
  std::optional<UrlRecord> record;
  std::optional<UrlRecord> redirect_target;
  std::string linked_from;
  std::optional<std::string> duplicate_of;
};

/// Applies the crawl's rules to one URL, with no request. `snapshot` may be null. `robots_text`
/// stands in for the site's robots.txt.
UrlFindings explain_url(const Url& url, const Snapshot* snapshot, const CrawlSettings& settings,
                        const std::optional<std::string>& robots_text);

}  // namespace wikicrawl
