#pragma once

#include "store/store.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// Scans the pages for their problems, and keeps at most `limit` findings of each kind.
Quality read_quality(const Snapshot& snapshot, std::size_t limit);
Quality quality_of_page(const Snapshot& snapshot, const PageHead& head);

}  // namespace wikicrawl
