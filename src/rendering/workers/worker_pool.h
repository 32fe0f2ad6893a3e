#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "rendering/workers/worker_process.h"

namespace wikicrawl::workers {

/// Keeps idle workers, as starting one takes as long as rendering many pages. Safe on any thread.
class WorkerPool {
 public:
  /// Returns the process's one pool. Its workers end when nothing holds it.
  static std::shared_ptr<WorkerPool> shared();

  /// Takes an idle worker with these variants, or returns null.
  std::unique_ptr<WorkerProcess> take(const Strings& variants);
  void give_back(std::unique_ptr<WorkerProcess> worker);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<WorkerProcess>> idle_;
};

}  // namespace wikicrawl::workers
