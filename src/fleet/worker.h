#pragma once

#include "crawl/run.h"

namespace wikicrawl {

/// Crawls as one of the workers that share the run's store. After losing the store or its lease, it starts
/// over from what is committed, as after a kill.
CrawlResult crawl_as_worker(CrawlRun& run);

}  // namespace wikicrawl
