#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "crawl/answer.h"

namespace wikicrawl {

/// Tells a broken page from a broken site. A failed page is a suspect until a later request shows
/// whether the site works; only then does it use up an attempt. When no other page can show it, or
/// when many URLs get the same answer, a page that answered well before is asked again: a probe.
class OutageDetector {
 public:
  using Outcomes = std::vector<Outcome>;

  /// With no page that ever answered, `start_urls` refusals in a row block the site.
  OutageDetector(OutageRecord record, std::size_t start_urls)
      : record_(std::move(record)), start_urls_(start_urls) {}

  /// The page to ask for in place of the next queued one, if a probe is due.
  [[nodiscard]] const ProbePage* probe_due(bool pages_are_waiting) const;
  /// For one that robots.txt has closed.
  void forget_witness(const std::string& url, Outcomes& out);

  // Both append the outcomes that are now certain, for this page and for earlier ones.
  void on_page(UrlId id, const std::string& url, Answer answer, Instant started, Instant now, Outcomes& out);
  void on_probe(const Answer& answer, Outcomes& out);

  /// In an outage only one request is open at a time, and no page uses up attempts.
  [[nodiscard]] bool in_outage() const { return outage_; }
  /// What the site answers every URL with, once it is known to refuse.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  [[nodiscard]] bool has_answered() const { return !record_.probe_pages.empty(); }
  [[nodiscard]] const OutageRecord& record() const { return record_; }

 private:
  struct UnconfirmedFailure {
    UrlId id;
    std::string reason;
    Instant failed_at;
  };

  void on_failure(UrlId id, const Answer& answer, Instant now, Outcomes& out);
  void extend_streak(UrlId id, const Answer& answer, Instant started);
  /// A shorter streak is checked when it would end the crawl.
  [[nodiscard]] bool streak_is_suspicious(bool pages_are_waiting) const;
  void undo_streak(Outcomes& out);
  void add_witness(const std::string& url, const Answer& answer);
  /// Settles the suspects that failed up to `moment`.
  void judge_suspects(Instant moment, Outcome::Kind verdict, Outcomes& out);

  OutageRecord record_;
  std::size_t start_urls_;
  std::vector<UnconfirmedFailure> suspects_;
  std::unordered_set<std::uint64_t> harmless_signatures_;
  Instant streak_start_;
  std::size_t refusals_in_a_row_ = 0;
  std::size_t probe_turn_ = 0;
  bool outage_ = false;
  std::string refusal_;
};

}  // namespace wikicrawl
