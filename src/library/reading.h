#pragma once

#include "corpus/page_selection.h"
#include "corpus/status.h"
#include "corpus/store_filters.h"
#include "wikicrawl/corpus.h"

namespace wikicrawl {

/// One snapshot of a store, with its status.
struct Reading {
  explicit Reading(const Store& store, std::optional<double> max_degraded_percent = {})
      : snapshot(store.snapshot()), status(read_status(store, *snapshot, max_degraded_percent)) {}

  /// Limits the snapshot's scans. Throws a usage Error for a site or a language that the store has left out.
  void select(const Selection& selection) const {
    require_language_in_store(status.crawl.settings, selection.lang);
    select_pages(*snapshot, selection.outside, selection.sites);
    select_categories(*snapshot, selection.categories);
  }

  std::unique_ptr<Snapshot> snapshot;
  Status status;
};

/// Returns the pages that the options of an output choose.
Selection selection_of(const auto& options) {
  Selection selection{.sites = options.sites, .categories = options.categories};
  if constexpr (requires { options.lang; }) selection.lang = options.lang;
  if constexpr (requires { options.outside; }) selection.outside = options.outside;
  return selection;
}

inline Selection selection_of(const NgramOptions& options) { return selection_of(options.words); }

}  // namespace wikicrawl
