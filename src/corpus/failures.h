#pragma once

#include "store/store.h"

namespace wikicrawl {

/// In the order of storing: the given-up pages, the missing ones, and with `with_dead_links` those too.
std::vector<UrlId> failed_urls(const Snapshot& snapshot, bool with_dead_links);

}  // namespace wikicrawl
