#include "crawl/coordinator.h"

namespace wikicrawl {

void limit_outside_groups(RateGroupIds& wanted, const RateGroupIds& own, const RateGroupIds& held,
                          std::size_t workers) {
  constexpr std::size_t kMostForAWorker = 2000;
  std::size_t count = held.size();
  std::erase_if(wanted, [&](RateGroupId group) {
    return !own.contains(group) && !held.contains(group) && ++count > kMostForAWorker * workers;
  });
}

}  // namespace wikicrawl
