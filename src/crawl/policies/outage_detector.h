#pragma once

#include <unordered_set>

#include "crawl/tasks/classified_response.h"
#include "model/rate_group_record.h"

namespace wikicrawl {

/// Tells a broken page from a broken site. A page's failure is unconfirmed until a later response shows that
/// the site works; only then does it use up an attempt. If no other page can show that, or if many URLs get
/// the same response, a page that responded well before is requested again: a probe.
class OutageDetector {
 public:
  using Updates = std::vector<UrlUpdate>;

  /// Watches one site. If no page has ever responded, `start_urls` refusals in a row mean that the site
  /// refuses.
  OutageDetector(OutageRecord record, std::size_t start_urls)
      : record_(std::move(record)), start_urls_(start_urls) {}

  /// Returns the page to request in place of the next queued one, or null.
  [[nodiscard]] const ProbePage* probe_due(bool pages_are_waiting) const;
  /// Stops probing with a page that the rules no longer allow.
  void forget_probe_page(const std::string& url, Updates& out);

  // Both append the results that are now certain, for this page and for earlier ones.
  void on_page(UrlId id, const std::string& url, ClassifiedResponse response, Instant started, Instant now,
               Updates& out);
  void on_probe(const ClassifiedResponse& response, Updates& out);

  /// Returns whether the site is down. In an outage only one request is open at a time, and no page uses up
  /// attempts.
  [[nodiscard]] bool in_outage() const { return outage_; }
  /// Returns what the site responds to every URL with, once it is known to refuse; else empty.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  [[nodiscard]] bool has_answered() const { return !record_.probe_pages.empty(); }
  [[nodiscard]] const OutageRecord& record() const { return record_; }

 private:
  struct UnconfirmedFailure {
    UrlId id;
    std::string reason;
    Instant failed_at;
  };

  [[nodiscard]] bool is_known_challenge(const ClassifiedResponse& response) const;
  void on_failure(UrlId id, const ClassifiedResponse& response, Instant now, Updates& out);
  /// Counts the failures before `moment` against their pages, since the site worked then.
  void confirm_failures(Instant moment, Updates& out);
  /// Counts no pending failure against its page, since the site does not work.
  void excuse_failures(Updates& out);

  void extend_streak(UrlId id, const ClassifiedResponse& response, Instant started);
  /// Returns whether the failures in a row suggest an outage. A shorter streak counts when the queue is
  /// empty, as it would end the crawl.
  [[nodiscard]] bool streak_is_suspicious(bool pages_are_waiting) const;
  void retract_streak(Updates& out);
  void add_probe_page(const std::string& url, const ClassifiedResponse& response);

  OutageRecord record_;
  std::size_t start_urls_;
  std::vector<UnconfirmedFailure> unconfirmed_;
  std::unordered_set<std::uint64_t> harmless_signatures_;
  Instant streak_start_;
  std::size_t refusals_in_a_row_ = 0;
  std::size_t probe_turn_ = 0;
  bool outage_ = false;
  std::string refusal_;
};

}  // namespace wikicrawl
