#include "fleet/poison_guard.h"

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

TEST(PoisonGuard, TwoSitesOfAFarmDoNotUseUpEachOthersAttempts) {
  PoisonGuard guard;
  guard.suspect(1, 2);
  std::size_t recorded = 0;
  std::size_t sent = 0;
  std::vector<PageTask> tasks(2);
  tasks[0].id = 1;
  tasks[1].id = 2;
  for (int round = 0; round < 20 && !tasks.empty(); ++round) {
    PendingBatch batch;
    std::erase_if(tasks, [&](const PageTask& task) {
      if (!guard.admit(task, 1, batch, Instant(Seconds(round * 0.1)))) return false;
      guard.on_finished(task, batch);
      return ++sent > 0;
    });
    recorded += batch.updates.size();
  }
  EXPECT_EQ(sent, 2);
  EXPECT_EQ(recorded, 2);
}

}  // namespace
}  // namespace wikicrawl::testing
