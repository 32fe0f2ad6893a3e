#pragma once

#include "crawl/crawl_state.h"
#include "crawl/dependencies.h"
#include "crawl/rate_group.h"
#include "crawl/site_directory.h"

namespace wikicrawl {

/// The rate groups that this process holds. It opens and releases them as the coordinator assigns.
class OpenGroups {
 public:
  OpenGroups(const CrawlDependencies& world, CrawlState& state);

  /// Returns the open groups. Those with one of the crawl's own sites come first.
  std::list<RateGroup>& all() { return groups_; }
  [[nodiscard]] const std::list<RateGroup>& all() const { return groups_; }

  /// Notices sites that the crawl has gained, as by a start URL's redirect.
  void update_own_sites();
  /// Returns the queues of the crawl's own sites that are open here.
  [[nodiscard]] std::set<QueueId> own_queues() const;
  /// Returns whether every own site has refused, and no other worker will take one over.
  [[nodiscard]] bool all_are_blocked() const;
  [[nodiscard]] ActivityRecord activity() const;

  // A commit calls these in turn.
  WorkReport report(bool is_last);
  void save(Transaction& store, bool is_last) const;
  void on_committed(bool is_last);

  // A robots.txt can redirect into another rate group, whose interval then holds for that request too.
  [[nodiscard]] Instant next_start_in(const std::string& rate_group) const;
  void on_request_into(const std::string& rate_group);

 private:
  [[nodiscard]] RateGroupRecord load(const Snapshot& store, const std::string& name) const;
  void close_released();
  void drain_surplus();
  void open_assigned();
  RateGroup& open_group(const Snapshot& store, const SiteDirectory::Entry& first_site);
  void open_site(const Snapshot& store, RateGroup& group, const SiteDirectory::Entry& entry);

  const CrawlDependencies& world_;
  CrawlState& state_;
  const CrawlSettings polite_settings_;
  SiteDirectory directory_;
  std::list<RateGroup> groups_;
  std::vector<RateGroupId> without_work_;  ///< Assigned, but with nothing queued after all.
  bool has_new_sites_ = false;
  StringMap<Instant> last_redirects_;
};

}  // namespace wikicrawl
