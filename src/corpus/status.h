#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// The pages whose content may be lacking or out of date.
struct DegradedPages {
  std::uint64_t unrendered = 0;
  std::uint64_t failed = 0;  ///< A call has failed in them, or they lack a template, a module or a tag.
  std::uint64_t stale = 0;   ///< Their wiki has rendered them with an older template.
  std::uint64_t of = 0;      ///< All pages.
  double max_percent = 1;
  std::string example{};  ///< The commonest cause of a failure in a sample, if there are too many.

  /// Returns their number. A page that has failed and is stale counts twice, up to the number of all pages.
  [[nodiscard]] std::uint64_t count() const { return std::min(unrendered + failed + stale, of); }
  [[nodiscard]] bool are_too_many() const {
    return static_cast<double>(count()) * 100 > max_percent * static_cast<double>(of);
  }
};

enum class RunState : std::uint8_t { Running, Paused, Blocked, Complete };
enum class Coverage : std::uint8_t { Listed, LinksOnly, Partial };

std::string name_of(RunState state);
std::string name_of(Coverage coverage);

/// How far a store's crawl has come, with the records that show it. docs/commands.md explains the values.
struct Status {
  RunState state = RunState::Paused;
  Coverage coverage = Coverage::Partial;
  std::string caveat;          ///< What may be missing and why; empty if nothing is.
  std::string why_incomplete;  ///< Empty if the corpus is complete.
  Strings notes;               ///< On what the user may have left out by mistake.
  std::optional<int> writer;
  std::vector<WorkerRecord> workers;  ///< Those whose lease has not run out.
  std::uint64_t pages = 0;
  std::uint64_t outdated_pages = 0;  ///< Made by an older extractor than this program's.
  DegradedPages degraded;
  bool is_unvouched = false;  ///< It began with an import that nothing shows to be the whole wiki.
  Counters counters;
  Seconds interval{0};
  Seconds wait{0};  ///< What is left of the longest pause that a site has asked for.
  std::optional<std::uint64_t> site_pages;
  CrawlRecord crawl;

  Strings found_by;  ///< The ways in which its pages were found.

  /// Returns the least time that the queue takes.
  [[nodiscard]] Seconds time_left() const { return wait + interval * static_cast<double>(counters.queued); }
  [[nodiscard]] bool is_running() const { return writer || !workers.empty(); }
  [[nodiscard]] bool is_partial() const { return coverage == Coverage::Partial; }
  [[nodiscard]] bool is_complete() const { return why_incomplete.empty(); }
  /// Returns what every output says of the corpus: "complete", "no page is known to be missing" or
  /// "incomplete: ...".
  [[nodiscard]] std::string verdict() const {
    if (!is_complete()) return "incomplete: " + why_incomplete;
    return caveat.empty() ? "complete" : "no page is known to be missing";
  }
};

CorpusStatus to_public(const Status& status);

/// Explains why no page of a Wiktionary gave an entry. Returns an empty string for any other store.
std::string no_entries_note(const Snapshot& snapshot);

/// Reads the status from a few records, however large the store is. `max_degraded_percent` overrides the
/// remembered share.
Status read_status(const Store& store, const Snapshot& snapshot,
                   std::optional<double> max_degraded_percent = std::nullopt);

}  // namespace wikicrawl
