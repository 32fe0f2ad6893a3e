#include "rendering/workers/worker_pool.h"

namespace wikicrawl::workers {

std::shared_ptr<WorkerPool> WorkerPool::shared() {
  static std::mutex mutex;
  static std::weak_ptr<WorkerPool> current;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<WorkerPool> pool = current.lock();
  if (!pool) current = pool = std::make_shared<WorkerPool>();
  return pool;
}

std::unique_ptr<WorkerProcess> WorkerPool::take(const Strings& variants) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(idle_, [&](const auto& worker) { return worker->variants != variants; });
  if (idle_.empty()) return nullptr;
  std::unique_ptr<WorkerProcess> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void WorkerPool::give_back(std::unique_ptr<WorkerProcess> worker) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(worker));
}

}  // namespace wikicrawl::workers
