#pragma once

#include <deque>
#include <list>

#include "crawl/listings/listing_pacer.h"
#include "crawl/site.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// The sites that share one rate limit during a run, and when the next request to any of them may start.
class RateGroup {
 public:
  RateGroup(std::string name, const CrawlSettings& settings, const RateGroupRecord& saved, Instant now);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] RateGroupId id() const { return id_; }
  /// Returns whether none of the crawl's own sites is in the group.
  [[nodiscard]] bool is_outside() const;

  /// Returns when the next request may start. Nothing while an open request has to end, or be committed,
  /// first.
  [[nodiscard]] std::optional<Instant> next_start(Instant now) const;

  // A request is started, sent, received, and finished once its response is interpreted.
  void on_started(RequestId id, Instant now);
  void on_sent(RequestId id, Instant now);
  void on_received(RequestId id);
  void on_finished();
  void on_committed();

  [[nodiscard]] bool is_busy() const { return unfinished_ > 0; }
  /// Returns whether requests go at a rate that only loopback allows. Commits are then grouped, so a kill may
  /// repeat more than --concurrency requests.
  [[nodiscard]] bool is_racing(Instant now) const;
  static std::size_t most_uncommitted_requests(const CrawlSettings& settings);

  /// Returns why it is asked more slowly than --min-interval allows, or an empty string.
  [[nodiscard]] std::string why_waiting(Instant now) const;

  /// Returns whether record() may differ from that of the last commit.
  [[nodiscard]] bool has_changed() const { return has_changed_; }
  /// Returns the state to store. `closing` says that no request will follow in this run.
  [[nodiscard]] RateGroupRecord record(bool closing, Instant now) const;

  Pacer pacer;
  ListingPacer listing_pacer;
  std::list<Site> sites;
  std::string last_error;

  bool is_draining = false;    ///< Another worker is to have it, so no request starts.
  bool is_releasable = false;  ///< The next commit releases it.
  Instant asleep_until;        ///< Saves looking at each of many outside groups on every pass.

 private:
  std::string name_;
  RateGroupId id_;
  const CrawlSettings& settings_;
  RequestId unsent_ = 0;  ///< The interval counts from the moment when this request leaves.
  std::size_t fetching_ = 0;
  std::size_t unfinished_ = 0;
  std::size_t uncommitted_ = 0;
  std::deque<Instant> recent_starts_;
  bool has_changed_ = true;
};

}  // namespace wikicrawl
