#pragma once

#include <mutex>

#include "base/log.h"
#include "base/permissions.h"
#include "base/strings.h"
#include "wikicrawl/observer.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

class Snapshot;

/// One call of the library, for as long as it runs. It connects the work to the observer, gathers its
/// warnings, and restores the umask at the end.
class Call {
 public:
  /// Begins a call. `observer` must outlive it.
  explicit Call(const Observer& observer) : observer_(observer) {}

  void report(const Progress& progress) const {
    if (observer_.progress) observer_.progress(progress);
  }
  [[nodiscard]] bool should_stop() const { return observer_.should_stop && observer_.should_stop(); }
  [[nodiscard]] std::function<bool()> stop_check() const {
    return [this] { return should_stop(); };
  }
  /// Throws an Error of the kind Stopped if the call is to stop.
  void throw_if_stopped() const;
  /// Has the snapshot's scans report their progress, and throw at a stop.
  void watch(Snapshot& snapshot) const;
  void warn_if_incomplete(const CorpusStatus& status) const;
  [[nodiscard]] Strings warnings() const;

 private:
  void warn(const std::string& message, const log::WarningHandler& receive) const;

  const Observer& observer_;
  mutable std::mutex mutex_;
  mutable Strings warnings_;
  const log::WarningHandler handler_ = [this](const std::string& message) {
    warn(message, observer_.warning);
  };
  const log::WarningScope warning_scope_{&handler_};
  const UmaskScope umask_scope_;
};

/// Returns the status for a call's result. It is empty if the call was stopped before there was a store.
CorpusStatus status_of(const std::string& store);

}  // namespace wikicrawl
