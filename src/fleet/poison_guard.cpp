#include "fleet/poison_guard.h"

namespace wikicrawl {

void PoisonGuard::forget(RateGroupId group) {
  suspects_.erase(group);
  std::erase_if(unsent_, [&](const auto& page) { return page.second == group; });
  if (announced_.group == group) announced_ = {};
}

bool PoisonGuard::admit(const PageTask& task, RateGroupId group, PendingBatch& batch, Instant now) {
  const auto suspects = suspects_.find(group);
  if (suspects == suspects_.end() && !task.was_attempted) return true;
  if (announced_.page == task.id) {
    if (batch.is_urgent()) return false;
    announced_ = {};
    unsent_.erase(task.id);
    open_suspect_ = task.id;
    if (suspects != suspects_.end() && --suspects->second == 0) suspects_.erase(suspects);
    return true;
  }

  // Give another site's announced page time to be committed and sent before replacing it.
  constexpr Seconds kTurn{0.5};
  if ((announced_.page != 0 && announced_.since + kTurn > now) || open_suspect_ != 0) return false;
  announced_ = {group, task.id, now};
  if (unsent_.emplace(task.id, group).second) batch.updates.push_back({task.id, Attempting{}});
  ++batch.decisions;
  return false;
}

void PoisonGuard::on_finished(const PageTask& task, PendingBatch& batch) {
  if (task.id != open_suspect_) return;
  open_suspect_ = 0;
  ++batch.awaited_responses;
}

}  // namespace wikicrawl
