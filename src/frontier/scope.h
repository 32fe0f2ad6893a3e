#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/strings.h"
#include "model/wiki.h"
#include "text/pattern.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Why a URL is not in the corpus. `status` counts by these names, and stores hold them.
namespace skip {
inline constexpr const char* kOtherSite = "other-site";
inline constexpr const char* kNotAnArticle = "not-an-article";
inline constexpr const char* kNamespace = "namespace";
inline constexpr const char* kExcluded = "excluded";
inline constexpr const char* kNotIncluded = "not-included";
inline constexpr const char* kDepth = "depth";
inline constexpr const char* kRobots = "robots";
inline constexpr const char* kLinksOnly = "read-for-links";
inline constexpr const char* kNoindex = "noindex";
inline constexpr const char* kNotHtml = "not-html";
inline constexpr const char* kRedirectAway = "redirect-off-site";
inline constexpr const char* kLanguage = "language";
inline constexpr const char* kNotInCategory = "not-in-category";
inline constexpr const char* kNotImported = "not-imported";
inline constexpr const char* kFringe = "fringe";
inline constexpr const char* kUnreachable = "outside-unreachable";
}  // namespace skip

/// The depth of a page that was listed, and to which no link is known.
inline constexpr std::uint32_t kUnlinkedDepth = 1U << 30U;
/// A URL of another site has this depth, plus its distance from the edge of the crawl's sites.
inline constexpr std::uint32_t kEdgeDepth = 3U << 29U;

/// The depth of a URL, from the one that it would have if no link crossed the edge.
constexpr std::uint32_t depth_across_edge(std::uint32_t depth, bool is_outside) {
  if (is_outside) return std::max(depth, kEdgeDepth + 1);
  return depth > kEdgeDepth ? kUnlinkedDepth : depth;
}

struct Decision {
  std::string skip;    ///< One of the names above; empty if the URL is to be fetched.
  std::string reason;  ///< The deciding rule, for people.
  bool preferred = false;
  bool links_only = false;  ///< It is fetched, but does not enter the corpus.
  bool outside = false;     ///< It is on another site, and is kept for the graph.

  [[nodiscard]] bool accepted() const { return skip.empty(); }
};

struct ScopeSettings {
  std::uint32_t max_depth = kNoDepthLimit;
  Strings include;
  Strings exclude;
  Strings prefer;
  std::vector<int> namespaces{0};
  LinkScope links = LinkScope::Internal;
  std::uint32_t external_depth = 1;

  bool operator==(const ScopeSettings&) const = default;
};

/// Which URLs belong to a crawl, robots.txt aside.
class Scope {
 public:
  /// Throws a usage Error if a pattern is wrong.
  explicit Scope(ScopeSettings settings);

  /// `sites` are the authorities of the start URLs; a start URL has depth 0.
  [[nodiscard]] Decision decide(const Url& url, std::uint32_t depth, const Strings& sites,
                                const Wikis& wikis) const;
  [[nodiscard]] bool keeps_namespace(int id) const { return has(settings_.namespaces, id); }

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
