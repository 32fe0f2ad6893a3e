#pragma once

#include "engines/engine.h"

namespace wikicrawl {

/// A page with more distinct links throws Error. MediaWiki's page size limit allows some tens of thousands.
inline constexpr std::size_t kMaxLinks = 200'000;

/// Without duplicates, in page order. The page's engine decides which links count.
std::vector<Link> read_links(const html::Node& root, const html::Node& content, const PageFacts& facts,
                             const Url& url);

Strings urls_of(const std::vector<Link>& links);

}  // namespace wikicrawl
