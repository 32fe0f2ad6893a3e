#pragma once

#include "search/derived_index.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

/// Returns the part of the link graph that the query chooses. `backlinks` must be a kLinkIndex.
Graph walk_graph(const DerivedIndex& backlinks, const Snapshot& snapshot, const GraphQuery& query);

}  // namespace wikicrawl
