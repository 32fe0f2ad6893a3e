#pragma once

#include "crawl/coordinator.h"

namespace wikicrawl {

/// Finds pages that kill the worker that fetches them. After a worker's death, the pages that it may have had
/// open are suspects. Each is recorded in the store before its request, and only one is open at a time.
class PoisonGuard {
 public:
  /// The group's last worker died. Treat this many of its upcoming pages as possible causes.
  void suspect(RateGroupId group, std::size_t pages) { suspects_[group] = pages; }
  void forget(RateGroupId group);

  [[nodiscard]] bool is_poison(const UrlRecord& page, std::uint32_t max_attempts) const {
    return page.unanswered_tries >= max_attempts && !unsent_.contains(page.id);
  }
  /// False until a suspect's attempt is committed.
  bool admit(const PageTask& task, RateGroupId group, PendingBatch& batch, Instant now);
  void on_finished(const PageTask& task, PendingBatch& batch);

 private:
  struct Announced {
    RateGroupId group = 0;
    UrlId page = 0;
    Instant since;
  };

  std::map<RateGroupId, std::size_t> suspects_;
  Announced announced_;
  std::map<UrlId, RateGroupId> unsent_;  ///< Pages whose attempt is recorded, so that it counts only once.
  UrlId open_suspect_ = 0;
};

}  // namespace wikicrawl
