#pragma once

#include <functional>
#include <vector>

#include "store/store.h"

namespace wikicrawl {

/// Finds the pages that share about 80% of their runs of five words with one whose URL comes earlier, by
/// MinHash. It compares only the pages that are `wanted`. The ids are sorted.
std::vector<UrlId> find_near_duplicates(const Snapshot& snapshot,
                                        const std::function<bool(const PageHead&)>& wanted);

}  // namespace wikicrawl
