#pragma once

#include "crawl/request.h"

namespace wikicrawl {

/// Crawls as a single process or, if the store is on a server, as one of its workers.
CrawlResult run_crawl(const CrawlRequest& request);

}  // namespace wikicrawl
