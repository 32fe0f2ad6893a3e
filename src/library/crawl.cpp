#include "wikicrawl/crawl.h"

#include "crawl/crawler.h"

namespace wikicrawl {

CrawlResult crawl(const CrawlOptions& options) { return run_crawl(options); }

}  // namespace wikicrawl
