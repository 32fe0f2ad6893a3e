#include "crawl/solo_coordinator.h"

namespace wikicrawl {

void SoloCoordinator::assign(Transaction& store, const WorkReport& report) {
  store.put_activity(report.activity);
  next_ = assignment_;
  for (const RateGroupId group : report.released) next_.groups.erase(group);
  const bool may_have_new_work =
      report.has_new_sites || report.may_have_new_outside_hosts || !report.released.empty();
  if (report.is_last || !may_have_new_work) return;

  RateGroupIds wanted = report.find_queued(store);
  wanted.insert(report.own_groups.begin(), report.own_groups.end());
  limit_outside_groups(wanted, report.own_groups, next_.groups, 1);
  next_.groups.merge(wanted);
}

}  // namespace wikicrawl
