#include "wikicrawl/crawl.h"

#include "crawl/run.h"

namespace wikicrawl {

CrawlResult crawl(const CrawlOptions& options) { return run_crawl(options); }

}  // namespace wikicrawl
