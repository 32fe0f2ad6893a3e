#pragma once

#include <functional>
#include <string>

#include "base/clock.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl::cli {

/// Shows a long command's progress: a live line on a terminal, otherwise an occasional log line.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void show(const std::string& line);

 private:
  SystemClock clock_;
  bool live_;
  Seconds log_pause_{10};
  Instant next_show_;
};

/// The line that a ProgressDisplay of this process is showing, or would be. Safe on any thread.
std::string current_progress();

/// "1,204 pages, 310 queued, 4.9/s, 63 s left", and why it is waiting.
std::string describe(const CrawlProgress& progress);

}  // namespace wikicrawl::cli
