#include "fleet/run_crawl.h"

#include "crawl/solo_coordinator.h"
#include "fleet/worker.h"

namespace wikicrawl {

CrawlResult run_crawl(const CrawlRequest& request) {
  CrawlRun run(request);
  if (run.store().shared_time()) return crawl_as_worker(run);
  SoloCoordinator coordinator;
  return run.crawl(coordinator);
}

}  // namespace wikicrawl
