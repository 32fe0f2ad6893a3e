#pragma once

#include "store/store.h"

namespace wikicrawl {

/// Hands out queued URLs. A claim is kept in memory only, so after a kill every URL without a committed
/// result is still queued.
class QueueReader {
 public:
  explicit QueueReader(const Store& store) : store_(store) {}

  /// Returns the first URL of that queue that is not claimed.
  std::optional<UrlRecord> peek(QueueId queue);
  /// Returns the first `count` URLs of the queue that are not claimed.
  [[nodiscard]] std::vector<UrlRecord> peek(QueueId queue, std::size_t count) const;
  /// Marks a URL as being fetched. `site` is the site's page queue, also for a URL of its listing queue.
  void claim(UrlId id, QueueId site);
  void release(UrlId id) { claims_.erase(id); }
  void release_site(QueueId site);

  // peek() caches what it found until one of these is called.
  void invalidate(QueueId queue) { heads_.erase(queue); }
  void invalidate_all() { heads_.clear(); }

 private:
  const Store& store_;
  std::unordered_map<UrlId, QueueId> claims_;
  std::unordered_map<QueueId, std::optional<UrlRecord>> heads_;
};

}  // namespace wikicrawl
