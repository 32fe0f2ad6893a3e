#pragma once

#include <cstdint>
#include <functional>

#include "store/store.h"

namespace wikicrawl {

struct ReextractProgress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::uint64_t changed = 0;
  std::uint64_t unreadable = 0;  ///< These keep what was extracted before.
  std::uint64_t damaged = 0;     ///< Those of them whose original is damaged.
  std::uint64_t unaffected = 0;  ///< Those of `done` that turned out to need no rendering.
  bool finished = false;
};

using ShowReextractProgress = std::function<void(const ReextractProgress&)>;

// After a stop or a kill, the next call of either goes on where this one was.

/// Extracts every stored page again from its stored original, with no request. Links that only the new
/// extraction finds are queued.
ReextractProgress reextract(Store& store, const std::function<bool()>& should_stop,
                            const ShowReextractProgress& on_progress);
/// Returns the last URL that an unfinished reextract() has done.
std::optional<UrlId> unfinished_reextract(const Snapshot& snapshot);

/// Renders the pages from wikitext that are not rendered with the store's
/// templates yet. Workers that share a store share the work.
ReextractProgress render_pages(Store& store, const std::function<bool()>& should_stop,
                               const ShowReextractProgress& on_progress);

}  // namespace wikicrawl
