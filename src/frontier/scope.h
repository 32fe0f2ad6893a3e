#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/strings.h"
#include "model/records.h"
#include "model/wiki.h"
#include "text/pattern.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

struct Decision {
  SkipReason skip = SkipReason::None;  ///< None if the URL is to be fetched.
  std::string reason;                  ///< The deciding rule, as text for users.
  bool preferred = false;
  bool links_only = false;  ///< It is fetched, but does not enter the corpus.
  bool outside = false;     ///< It is on another site, and is kept for the graph.

  [[nodiscard]] bool accepted() const { return skip == SkipReason::None; }
};

/// Decides which URLs belong to a crawl. It does not check robots.txt.
class Scope {
 public:
  /// Throws a usage Error if a pattern is wrong.
  explicit Scope(ScopeSettings settings);

  /// `sites` are the authorities of the start URLs; a start URL has depth 0.
  [[nodiscard]] Decision decide(const Url& url, Depth depth, const Strings& sites, const Wikis& wikis) const;

 private:
  [[nodiscard]] Decision decide_by_kind(const Url& url, const Wikis& wikis) const;
  [[nodiscard]] Decision decide_outside(const Url& url, std::uint32_t distance) const;
  [[nodiscard]] Decision apply_patterns(const Url& url, Decision decision) const;

  ScopeSettings settings_;
  std::vector<Pattern> include_;
  std::vector<Pattern> exclude_;
  std::vector<Pattern> prefer_;
};

}  // namespace wikicrawl
