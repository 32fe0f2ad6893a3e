#pragma once

#include "crawl/committer.h"
#include "crawl/dispatcher.h"
#include "crawl/rate_meter.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// What a run has done so far. It outlives a CrawlLoop that loses its store.
struct RunTotals {
  std::uint64_t pages_stored = 0;
  CrawlProgress progress;
};

/// Starts what the scheduler allows, waits for responses, and commits when the commit policy says so.
class CrawlLoop {
 public:
  /// Commits the settings and the start URLs. `crawl` comes from plan_crawl(). Of `options`, only what holds
  /// for one run is used.
  CrawlLoop(const CrawlDependencies& world, CrawlRecord crawl, const CrawlOptions& options,
            RunTotals& totals);

  CrawlResult run();

 private:
  /// Returns whether there is work left.
  bool start_requests();
  [[nodiscard]] bool commit_due() const;
  void commit(bool is_last = false) { totals_.pages_stored += committer_.commit(is_last); }
  [[nodiscard]] std::optional<CrawlResult::End> reason_to_stop() const;
  CrawlResult finish(CrawlResult::End end);
  CrawlProgress progress();

  const CrawlDependencies world_;
  const CrawlOptions& options_;
  RunTotals& totals_;
  const Instant deadline_;

  CrawlState state_;
  OpenGroups groups_{world_, state_};
  Scheduler scheduler_{world_, state_, groups_};
  Dispatcher dispatcher_{world_, state_, groups_};
  Committer committer_;

  Instant next_start_ = Instant::max();  ///< Of a request that waits only for its pacer.
  RateMeter rate_;
};

}  // namespace wikicrawl
