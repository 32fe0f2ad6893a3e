#include <gmock/gmock.h>

#include "rendering/workers/worker_main.h"
#include "rendering/workers/worker_pool.h"

int main(int argc, char** argv) {
  wikicrawl::workers::run_if_worker(argc, argv);
  const auto workers =
      wikicrawl::workers::WorkerPool::shared();  // The simulations render thousands of times.
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
