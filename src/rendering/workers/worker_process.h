#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "base/strings.h"
#include "rendering/workers/channel.h"

namespace wikicrawl::workers {

/// A child process that runs run_worker(). It is a new program and no fork, so threads and secrets stay
/// behind.
class WorkerProcess {
 public:
  /// Throws Error if it cannot be started and confined.
  explicit WorkerProcess(Strings own_variants);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { end(); }

  Channel& channel() { return channel_.value(); }
  /// Kills it unless it has ended. Returns its status as waitpid() gives it.
  int end();

  const Strings variants;  ///< Those that it can convert to, as it cannot read their files later.

 private:
  std::optional<Channel> channel_;
  pid_t id_ = 0;
};

}  // namespace wikicrawl::workers
