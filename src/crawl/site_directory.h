#pragma once

#include <map>

#include "crawl/coordinator.h"

namespace wikicrawl {

/// Knows which sites have work, and which rate group each is in.
class SiteDirectory {
 public:
  struct Entry {
    std::string site;
    std::string rate_group;
    bool is_outside = false;
    bool is_loopback = false;
  };

  /// Adds the crawl's own sites. Returns whether any is new.
  bool add_own(const Strings& authorities);
  /// Finds the outside sites that have queued URLs. Returns the groups of all sites that have some.
  RateGroupIds scan_queues(const Snapshot& store);

  [[nodiscard]] RateGroupIds own_groups() const;
  [[nodiscard]] std::size_t own_site_count() const { return own_.size(); }
  /// The own sites, and then the outside ones of the last scan.
  void for_each(const std::function<void(const Entry&)>& visit) const;

 private:
  std::size_t authorities_seen_ = 0;
  std::map<QueueId, Entry> own_;
  std::map<QueueId, Entry> outside_;
};

}  // namespace wikicrawl
