#pragma once

#include <set>

#include "frontier/change_log.h"

namespace wikicrawl {

/// Writes URL records, and keeps the counters in step with them.
class UrlTable {
 public:
  UrlTable(Transaction& store, Counters& counters, ChangeLog& changes)
      : store_(store), counters_(counters), changes_(changes) {}

  /// With a new id. It is not written yet.
  UrlRecord new_record(const std::string& url, Depth depth);
  /// `before` is the stored record, or null for a new URL.
  void write(const UrlRecord* before, const UrlRecord& after);

  [[nodiscard]] const std::set<QueueId>& changed_queues() const { return changed_queues_; }

 private:
  void count(const UrlRecord& record, int change);
  /// Null for a state that is not counted.
  std::uint64_t* counter_of(const UrlRecord& record);

  Transaction& store_;
  Counters& counters_;
  ChangeLog& changes_;
  std::set<QueueId> changed_queues_;
  // Most new URLs are on the same site as the last one, which saves parsing them.
  std::string last_prefix_;
  QueueId last_queue_ = 0;
};

}  // namespace wikicrawl
