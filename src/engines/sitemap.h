#pragma once

#include <string>
#include <vector>

#include "model/listing.h"
#include "model/wiki.h"

namespace wikicrawl {

/// The standard's 50 MiB, and a little more.
inline constexpr std::size_t kMaxSitemapBytes = std::size_t{52} << 20U;

/// Reads a sitemap or a sitemap index: XML or one URL per line, plain or gzipped. Skips MediaWiki's files for
/// namespaces that are not in `namespaces`. Throws Error if it is not a sitemap, or is truncated.
ListingBatch read_sitemap(std::string bytes, const Url& url, const Wikis& wikis,
                          const std::vector<int>& namespaces);

}  // namespace wikicrawl
