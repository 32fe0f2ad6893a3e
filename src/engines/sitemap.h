#pragma once

#include <string>
#include <vector>

#include "model/listing.h"
#include "model/wiki.h"

namespace wikicrawl {

/// The standard's 50 MiB, and a little more.
inline constexpr std::size_t kMaxSitemapBytes = std::size_t{52} << 20U;

/// Reads a sitemap or an index of sitemaps: XML or one URL a line, plain or in gzip. MediaWiki's files for
/// other namespaces than `namespaces` are passed over. Throws Error if it is none, or is cut.
ListingBatch read_sitemap(std::string bytes, const Url& url, const Wikis& wikis,
                          const std::vector<int>& namespaces);

}  // namespace wikicrawl
