#include "wikicrawl/crawl.h"

#include "fleet/run_crawl.h"

namespace wikicrawl {

CrawlResult crawl(const CrawlOptions& options) { return run_crawl(options); }

}  // namespace wikicrawl
