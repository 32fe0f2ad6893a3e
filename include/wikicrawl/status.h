#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"

namespace wikicrawl {

/// An option that a store was filled with, and that decides which of the wiki's pages it has.
struct StoreFilter {
  std::string option;  ///< Such as "only-lang".
  std::vector<std::string> values;
};

/// Writes filters as flags, such as "--only-lang en".
WIKICRAWL_API std::string describe(const std::vector<StoreFilter>& filters);

/// How many pages or URLs have one reason.
struct ReasonCount {
  std::string reason;
  std::uint64_t count = 0;
};

/// A process that shares a store on PostgreSQL.
struct WorkerStatus {
  std::string name;
  std::uint64_t sites = 0;
  std::string waiting;           ///< Why it is slower than allowed, or empty.
  std::int64_t lease_until = 0;  ///< Seconds since 1970, UTC.
};

/// How far a store's crawl has come, and how complete its corpus is. docs/commands.md explains the fields
/// under `status`.
struct CorpusStatus {
  std::string state;     ///< "running", "paused", "blocked" or "complete". It says only whether work is left.
  std::string coverage;  ///< "listed", "links-only" or "partial".
  std::uint64_t pages = 0;
  std::uint64_t queued = 0;
  std::uint64_t failed = 0;  ///< Pages that were given up or are missing.

  bool complete = false;  ///< The verdict: no page is known to be missing, and few are degraded.
  std::string why_incomplete{};
  std::string verdict{};  ///< The verdict in words.
  std::string caveat{};   ///< What may be missing, and the next step.
  std::vector<std::string> notes{};
  std::vector<StoreFilter> filters{};

  std::uint64_t given_up = 0;
  std::uint64_t missing = 0;
  std::vector<ReasonCount> missing_reasons{};
  std::uint64_t behind = 0;
  std::uint64_t held_pages = 0;
  std::uint64_t degraded_pages = 0;
  double max_degraded_percent = 0;
  std::uint64_t unrendered_pages = 0;
  std::uint64_t stale_pages = 0;
  std::uint64_t render_errors = 0;
  std::uint64_t pages_needing_wikidata = 0;
  std::uint64_t outdated_pages = 0;
  std::uint32_t extractor_version = 0;

  std::uint64_t dictionary_pages = 0;  ///< Pages with entries.
  std::uint64_t outside_pages = 0;
  std::optional<std::uint64_t> site_pages{};
  std::uint64_t gone = 0;
  std::uint64_t redirects = 0;
  std::vector<ReasonCount> skipped{};
  std::vector<std::string> found_by{};
  std::vector<std::string> start_urls{};

  std::uint64_t requests = 0;
  std::uint64_t rate_limited = 0;
  double interval_s = 0;
  double wait_s = 0;
  std::optional<int> pid{};
  std::vector<WorkerStatus> workers{};
};

/// A page that was given up or is missing, or a dead link.
struct Failure {
  std::string url;
  std::string state;  ///< "failed", "missing" or "gone".
  std::string reason;
  std::string missing;  ///< Why it counts as missing, or empty.
  std::uint32_t attempts = 0;
  std::string linked_from;
};

struct Failures {
  std::uint64_t total = 0;
  std::vector<Failure> failures;  ///< The part that was asked for.
};

/// What the renderer could not do, and what the reader of dictionary pages did not understand.
struct Quality {
  /// One problem, with the first page by URL that has it.
  struct Finding {
    std::string detail;
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    std::string example_url;
    std::string example_title;
    std::string example_text{};  ///< Of the findings on forms: one of the words.
  };

  /// How many words of inflection tables and headword lines each rule took.
  struct TableWords {
    std::uint64_t forms = 0;
    std::uint64_t headers = 0;
    std::uint64_t notes = 0;
    std::uint64_t pronouns = 0;
    std::uint64_t auxiliaries = 0;
    std::uint64_t transliterations = 0;
    std::uint64_t unread = 0;
  };

  std::uint64_t wikitext_pages = 0;
  std::uint64_t unrendered_pages = 0;  ///< These are left out of the findings.
  std::uint64_t failed_pages = 0;      ///< Pages that a call has degraded, here or on their wiki.
  std::uint64_t render_errors = 0;
  std::uint64_t dictionary_pages = 0;
  Finding pages_without_entry{};
  Finding entries_without_sense{};

  // In each list, the commonest come first.
  std::vector<Finding> lua_errors{};
  std::vector<Finding> limits{};
  std::vector<Finding> missing_templates{};
  std::vector<Finding> unanswered{};
  std::vector<Finding> unknown_headings{};
  std::vector<Finding> unknown_table_headers{};
  // The detail of these is a language and a part of speech.
  std::vector<Finding> unread_words{};
  std::vector<Finding> forms_not_listed{};     ///< A page calls its word a form of a lemma that lacks it.
  std::vector<Finding> forms_not_confirmed{};  ///< A lemma lists a form whose page does not name the lemma.
  TableWords table_words{};

  /// What one of the lists would hold without a limit.
  struct Total {
    std::uint64_t findings = 0;
    std::uint64_t count = 0;  ///< The sum of their counts.
  };
  std::array<Total, 9> totals{};  ///< In the order of the lists above.
};

}  // namespace wikicrawl
