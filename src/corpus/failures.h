#pragma once

#include "store/store.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// Describes a URL that was given up, is missing or is gone.
Failure failure_of(const Snapshot& snapshot, const UrlRecord& record);

/// Returns the given-up pages, then the missing ones, and with `with_dead_links` those too, each in the order
/// of storing.
std::vector<UrlId> failed_urls(const Snapshot& snapshot, bool with_dead_links);

}  // namespace wikicrawl
