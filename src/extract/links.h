#pragma once

#include <string>
#include <vector>

#include "engines/page_facts.h"
#include "html/document.h"

namespace wikicrawl {

/// A page with more different ones is an Error. MediaWiki's page size allows some tens of thousands.
inline constexpr std::size_t kMaxLinks = 200'000;

struct Link {
  std::string url;  ///< Absolute, in its one spelling.
  /// It stays on the page's site (on a wiki: in the wiki) and is not marked nofollow.
  bool internal = false;
};

Strings urls_of(const std::vector<Link>& links);

/// Each once, in the page's order. A wiki page gives the links of its content and categories, without
/// red links and edit or history views; its main page also gives the sidebar's. Other pages give all.
std::vector<Link> read_links(const html::Document& document, const html::Node& content,
                             const PageFacts& facts, const Url& url);

}  // namespace wikicrawl
