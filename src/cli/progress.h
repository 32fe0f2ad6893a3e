#pragma once

#include <functional>
#include <string>

#include "base/clock.h"
#include "wikicrawl/observer.h"

namespace wikicrawl::cli {

/// Shows a long command's progress: a live line on a terminal, otherwise an occasional log line.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  /// Returns an observer that shows the progress here.
  [[nodiscard]] Observer observer();
  /// Returns one that also stops at SIGINT or SIGTERM.
  [[nodiscard]] Observer stopping_observer();

 private:
  void show(const std::string& line);

  SystemClock clock_;
  bool live_;
  Seconds log_pause_{10};
  Instant next_show_;
};

/// Returns the line that a ProgressDisplay of this process is showing, or would be. Safe on any thread.
std::string current_progress();

}  // namespace wikicrawl::cli
