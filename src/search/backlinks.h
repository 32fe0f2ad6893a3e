#pragma once

#include <vector>

#include "corpus/link_graph.h"
#include "search/derived_index.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

extern const DerivedIndex::Kind kLinkIndex;

struct BacklinkNodes {
  std::uint64_t total = 0;
  std::vector<GraphNode> pages;
};

/// Finds the pages that link to this URL, directly or through redirects, `limit` of them from `offset` on, in
/// the order of their titles. `index` must be a kLinkIndex.
BacklinkNodes find_backlinks(const DerivedIndex& index, const Snapshot& snapshot, UrlId id,
                             std::uint64_t limit = UINT64_MAX, std::uint64_t offset = 0);
/// Returns the URL that stands for the page's text, as Duplicates does, but without reading every page.
std::optional<std::string> find_original(const DerivedIndex& index, const Snapshot& snapshot,
                                         const PageHead& head);
/// Returns the titles that lead to the page, as Redirects does.
Strings find_redirects(const DerivedIndex& index, const Snapshot& snapshot, const PageHead& head);

std::vector<LinkedPage> to_public(const std::vector<GraphNode>& nodes);

}  // namespace wikicrawl
