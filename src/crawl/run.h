#pragma once

#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Runs a crawl on the real clock, network and store. A worker that loses its store or its lease starts
/// over from what is committed, as after a kill.
CrawlResult run_crawl(const CrawlOptions& options);

}  // namespace wikicrawl
