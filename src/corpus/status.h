#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.h"

namespace wikicrawl {

/// How far a store's crawl has come. docs/commands.md explains the values.
struct Status {
  std::string state;
  std::string coverage;
  std::string caveat;          ///< What may be missing and why; empty if nothing is.
  std::string why_incomplete;  ///< Empty unless pages are known to be lacking.
  Strings notes;               ///< On what the user may have left out by mistake.
  std::optional<int> writer;
  std::vector<WorkerRecord> workers;  ///< Those whose lease has not run out.
  std::uint64_t pages = 0;
  std::uint64_t outdated_pages = 0;  ///< Made by an older extractor than this program's.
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
};

/// For a Wiktionary whose pages gave no entries, why and what to use instead; else empty.
std::string no_entries_note(const Snapshot& snapshot);

/// Reads a few records only, however large the store is.
Status read_status(const Store& store, const Snapshot& snapshot);

}  // namespace wikicrawl
