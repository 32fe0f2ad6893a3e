#pragma once

#include "library/call.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Narrows the umask for a crawl's files, and returns whether it has a login or its store is private.
bool keep_crawl_private(const CrawlOptions& options);

/// Does the work of crawl(). `max_degraded_percent` overrides the remembered share in its verdict.
CrawlResult run_crawl(const CrawlOptions& options, const Call& call,
                      std::optional<double> max_degraded_percent = {});

}  // namespace wikicrawl
