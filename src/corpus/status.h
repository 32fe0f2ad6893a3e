#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.h"

namespace wikicrawl {

/// The pages whose content may be lacking or out of date.
struct DegradedPages {
  std::uint64_t unrendered = 0;
  std::uint64_t failed = 0;  ///< A call has failed in them, or they lack a template, a module or a tag.
  std::uint64_t stale = 0;   ///< Their wiki has rendered them with an older template.
  std::uint64_t of = 0;      ///< All pages.
  double max_percent = 1;
  std::string example{};  ///< The commonest cause of a failure in a sample, if there are too many.

  /// A page that has failed and is stale counts twice, up to the number of all pages.
  [[nodiscard]] std::uint64_t count() const { return std::min(unrendered + failed + stale, of); }
  [[nodiscard]] bool are_too_many() const {
    return static_cast<double>(count()) * 100 > max_percent * static_cast<double>(of);
  }
};

/// How far a store's crawl has come. docs/commands.md explains the values.
struct Status {
  std::string state;
  std::string coverage;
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

  /// The least time that the queue takes.
  [[nodiscard]] Seconds time_left() const { return wait + interval * static_cast<double>(counters.queued); }
  [[nodiscard]] bool is_running() const { return writer || !workers.empty(); }
  [[nodiscard]] bool is_partial() const { return coverage == "partial"; }
  [[nodiscard]] bool is_complete() const { return why_incomplete.empty(); }
  /// What every output says of the corpus: "complete", "no page is known to be missing" or "incomplete: ...".
  [[nodiscard]] std::string verdict() const {
    if (!is_complete()) return "incomplete: " + why_incomplete;
    return caveat.empty() ? "complete" : "no page is known to be missing";
  }
};

void warn_if_incomplete(const Status& status);

/// For a Wiktionary whose pages gave no entries, why and what to use instead; else empty.
std::string no_entries_note(const Snapshot& snapshot);

/// Reads a few records only, however large the store is. `max_degraded_percent` overrides the remembered
/// share.
Status read_status(const Store& store, const Snapshot& snapshot,
                   std::optional<double> max_degraded_percent = std::nullopt);

}  // namespace wikicrawl
