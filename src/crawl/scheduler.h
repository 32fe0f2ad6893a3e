#pragma once

#include "crawl/open_groups.h"
#include "crawl/task_picker.h"

namespace wikicrawl {

/// Decides which request starts next. Before a request it checks, in this order: the scope, robots.txt, the
/// pacer and the lease.
class Scheduler {
 public:
  struct Start {
    Task task;
    RateGroup* group;
    Site* site;
  };
  struct WaitUntil {
    Instant moment = Instant::max();  ///< The maximum means: until a response or a commit.
  };
  struct Idle {};
  using Step = std::variant<Idle, WaitUntil, Start>;

  struct Capacity {
    std::size_t open_requests = 0;
    bool may_fetch_more = true;  ///< Within --max-pages.
  };

  Scheduler(const CrawlDependencies& world, CrawlState& state, OpenGroups& groups)
      : world_(world), state_(state), groups_(groups), picker_(world, state) {}

  /// A pass over the rate groups gives each Start that they allow, and then one WaitUntil or Idle. The
  /// caller must send each Start before it calls again, and must not commit within a pass.
  Step next(const Capacity& capacity);

 private:
  Step next_in(RateGroup& group, const Capacity& capacity);
  Step next_of_several(RateGroup& group, const Capacity& capacity);
  Step next_for(RateGroup& group, Site& site, const Capacity& capacity);
  /// Replaces the task by its robots.txt if that is due. Returns the task's own earliest start.
  Instant prepare(Task& task, const RateGroup& group, Instant now) const;
  bool coordinator_admits(const Task& task, const RateGroup& group);
  void finish_turn(RateGroup& group, const Step& step);

  const CrawlDependencies& world_;
  CrawlState& state_;
  OpenGroups& groups_;
  TaskPicker picker_;

  // Of the current pass.
  std::optional<std::list<RateGroup>::iterator> cursor_;
  std::optional<Instant> earliest_;
};

}  // namespace wikicrawl
