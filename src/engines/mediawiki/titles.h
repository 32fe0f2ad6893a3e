#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/mediawiki/layout.h"

namespace wikicrawl {

inline constexpr int kSpecialNamespace = -1;
inline constexpr int kCategoryNamespace = 14;

struct NamespaceName {
  std::string name;
  int id = 0;

  bool operator==(const NamespaceName&) const = default;
};

/// What is known of one MediaWiki.
struct Wiki {
  WikiLayout layout;
  std::string language;
  std::string site_name;
  std::vector<NamespaceName> own_namespaces;  ///< Those that its language does not explain.
  bool is_wiktionary = false;
  std::string api_path;  ///< Empty if its pages name none on their own site.
  // Only the site info tells these.
  bool capitalises_titles = false;
  std::string licence;

  /// 0 unless the title starts with the name of a namespace and a colon.
  [[nodiscard]] int namespace_of(std::string_view title) const;
  /// A title that a person typed, as the wiki spells it; empty if no page can have it.
  [[nodiscard]] std::string title_as_stored(std::string_view typed) const;
  /// Notes a namespace that a page says it is in. True if that is news.
  bool learn_namespace(const NamespaceName& seen);
};

/// The wikis that a crawl has met. One host can have several.
struct KnownWikis {
  struct Match {
    const Wiki* wiki;
    PageAddress address;
  };

  std::vector<Wiki> profiles;

  [[nodiscard]] std::optional<Match> find(const Url& url) const;
  /// Both null if there is none.
  [[nodiscard]] const Wiki* at_origin(std::string_view origin) const;
  [[nodiscard]] const Wiki* with_api(const Url& url) const;
  /// The one spelling of a URL, on a wiki or not.
  [[nodiscard]] std::string canonical_url(const Url& url) const;
  /// Adds what one page told about its wiki. True if anything is news.
  bool learn(const Wiki& seen);
};

}  // namespace wikicrawl
