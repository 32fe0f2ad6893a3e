#pragma once

#include "crawl/crawl_loop.h"

namespace wikicrawl {

/// One call of crawl(), on the real clock, network and store.
class CrawlRun {
 public:
  /// Checks the options, and opens or creates the store.
  CrawlRun(CrawlOptions options, std::function<bool()> should_stop);

  /// Crawls until the run ends. After an exception it can be called again, and goes on from the last commit.
  CrawlResult crawl(Coordinator& coordinator);

  /// Ends the refresh, so that crawl() only fetches what is queued from now on.
  void end_refresh() { options_.refresh = false; }

  [[nodiscard]] const Clock& clock() const { return clock_; }
  [[nodiscard]] Store& store() const { return *store_; }
  [[nodiscard]] const CrawlOptions& options() const { return options_; }
  [[nodiscard]] const CrawlProgress& progress() const { return totals_.progress; }
  [[nodiscard]] bool is_stopped() const { return should_stop_(); }
  [[nodiscard]] bool is_out_of_time() const { return clock_.now() >= deadline_; }

 private:
  void read_credentials_of(const CrawlRecord& crawl);

  const SystemClock clock_;
  CrawlOptions options_;
  const std::function<bool()> should_stop_;
  Instant deadline_;
  std::unique_ptr<Store> store_;
  std::optional<Credentials> credentials_;  ///< Read once, as a file may be a pipe.
  RunTotals totals_;
};

}  // namespace wikicrawl
