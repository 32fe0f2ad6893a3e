#pragma once

#include "crawl/coordinator.h"

namespace wikicrawl {

/// For a process that has the store to itself: it gets every rate group.
class SoloCoordinator final : public Coordinator {
 public:
  void assign(Transaction& store, const WorkReport& report) override;
  void on_committed() override { assignment_ = next_; }
  [[nodiscard]] const Assignment& assignment() const override { return assignment_; }

 private:
  Assignment assignment_;
  Assignment next_;
};

}  // namespace wikicrawl
