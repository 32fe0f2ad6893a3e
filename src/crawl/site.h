#pragma once

#include <deque>
#include <optional>
#include <string>

#include "crawl/policies/outage_detector.h"
#include "model/crawl_record.h"
#include "pacing/pacer.h"

namespace wikicrawl {

/// One request budget during a run: when it may be asked next, and whether it still answers.
class Site {
 public:
  Site(std::string budget, const CrawlSettings& settings, const SiteRecord& saved, std::size_t start_urls,
       Instant now);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] SiteId id() const { return id_; }
  OutageDetector& health() { return health_; }
  [[nodiscard]] const OutageDetector& health() const { return health_; }
  [[nodiscard]] Seconds interval() const { return pacer_.interval(); }
  [[nodiscard]] Instant earliest_start() const { return pacer_.next_start(); }
  [[nodiscard]] const PacerState& pacer() const { return pacer_.state(); }
  void set_crawl_delay(Seconds delay) { pacer_.set_crawl_delay(delay); }

  /// When a request may start; nothing while an open one has to end first. A request that must be
  /// `alone` waits for all others, and they for it.
  [[nodiscard]] std::optional<Instant> next_start(bool alone, Instant now) const;

  // A request is started, sent, received, and then answered once it has been read.
  void on_started(RequestId id, bool alone, Instant now);
  void on_sent(RequestId id, Instant now);
  /// Another site's robots.txt has redirected here.
  void on_hop(Instant now) { pacer_.request_sent(now); }
  void on_error_head(const Response& head, Instant started, Instant now, std::int64_t unix_time);
  void on_received(const Response& response, bool of_outside_url);
  void on_good_answer(Instant started, Instant now);
  void on_bad_answer(const std::string& reason, Instant started, Instant now);
  void on_answered();
  /// For an API's "maxlag", which comes with status 200.
  void on_busy(std::optional<Seconds> retry_after, Instant started, Instant now);

  /// Listings keep the API's stricter rules: one request at a time, 200 a minute, a pause after a slow
  /// answer.
  [[nodiscard]] Instant next_listing() const { return listing_open_ ? Instant::max() : next_listing_; }
  void on_listing_started() { listing_open_ = true; }
  void on_listing_answered(bool failed, Seconds took, Instant now);
  void on_committed() {
    uncommitted_ = 0;
    changed_ = is_busy();
  }
  /// Whether record() may differ from that of the last commit.
  [[nodiscard]] bool has_changed() const { return changed_; }
  /// Why its last answer was no good, or an empty string.
  [[nodiscard]] std::string trouble() const { return failing_ ? last_error_ : ""; }

  bool is_outside = false;         ///< None of the crawl's own sites is in this budget.
  bool is_leaving = false;         ///< Another worker is to have it, so no request starts.
  bool is_ready_to_go = false;     ///< The next commit gives it back.
  std::size_t pages_in_doubt = 0;  ///< One of the next so many may have ended its last worker.
  Instant asleep_until;            ///< Spares looking at each of many outside sites on every turn.

  /// At this rate, commits are grouped, and a kill may repeat more requests than --concurrency.
  [[nodiscard]] bool is_racing(Instant now) const;
  [[nodiscard]] std::size_t most_pages_in_progress() const;
  [[nodiscard]] bool is_busy() const { return unanswered_ > 0; }

  void block(std::string reason);
  /// Blocks the site if it has failed for longer than --give-up-after.
  void check_give_up_timeout(Instant now);
  /// Why this run has stopped asking the site; empty while it goes on.
  [[nodiscard]] const std::string& blocked() const { return blocked_; }
  /// Why it is asked more slowly than --min-interval allows, or an empty string.
  [[nodiscard]] std::string why_waiting(Instant now) const;

  /// `closing` says that no request will follow in this run.
  [[nodiscard]] SiteRecord record(bool closing, Instant now) const;

 private:
  std::string name_;
  SiteId id_;
  const CrawlSettings& settings_;
  Pacer pacer_;
  OutageDetector health_;

  RequestId unsent_ = 0;  ///< The interval counts from the moment when this one leaves.
  bool alone_ = false;
  bool changed_ = true;
  std::size_t fetching_ = 0;
  std::size_t unanswered_ = 0;
  std::size_t uncommitted_ = 0;
  std::deque<Instant> recent_starts_;

  bool listing_open_ = false;
  Instant next_listing_;
  Seconds listing_backoff_{0};

  Instant last_good_;
  std::string last_error_;
  bool failing_ = false;
  std::string blocked_;
};

}  // namespace wikicrawl
