#include "wikicrawl/crawl.h"

#include "crawl/solo_coordinator.h"
#include "fleet/worker.h"

namespace wikicrawl {

CrawlResult crawl(const CrawlOptions& options) {
  CrawlRun run(options);
  if (run.store().shared_time()) return crawl_as_worker(run);
  SoloCoordinator coordinator;
  return run.crawl(coordinator);
}

}  // namespace wikicrawl
