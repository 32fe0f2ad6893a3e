#pragma once

#include <algorithm>

#include "model/crawl_record.h"
#include "model/rendering.h"
#include "model/sources.h"
#include "model/url_record.h"
#include "wikicrawl/activity.h"

namespace wikicrawl {

struct SkipCount {
  SkipReason skip = SkipReason::None;
  std::uint64_t count = 0;
};

struct MissingCount {
  MissingReason reason = MissingReason::None;
  std::uint64_t count = 0;
  bool operator==(const MissingCount&) const = default;
};

/// Totals that every transaction keeps current, so that `status` needs no scan.
struct Counters {
  UrlId last_id = 0;
  std::uint64_t last_sequence = 0;
  std::uint64_t queued = 0;
  std::uint64_t redirects = 0;
  std::uint64_t gone = 0;
  std::uint64_t failed = 0;
  std::vector<SkipCount> skipped;  ///< In the order of the reasons' names.
  std::uint64_t requests = 0;
  std::uint64_t rate_limited = 0;
  std::uint64_t dictionary_pages = 0;             ///< Stored pages with entries.
  std::vector<std::uint64_t> pages_by_extractor;  ///< By version. Pages of version 1 are not counted.
  std::uint64_t rechecks = 0;                     ///< The queued URLs that are conditional.
  std::uint64_t last_run = 0;
  Sources sources;
  std::uint64_t last_change = 0;
  std::uint64_t outside_pages = 0;
  Traffic traffic;
  std::vector<MissingCount> missing;  ///< In the order of the reasons, and none with a count of 0.
  std::uint64_t behind = 0;           ///< See is_behind().
  RenderState rendering;
  std::uint64_t stale_pages = 0;  ///< See is_stale().

  std::uint64_t degraded_html_pages = 0;  ///< Those that their wiki has rendered with an error.

  std::uint64_t wanted_texts = 0;  ///< The URLs that are Wanted.

  OpenDump open_dump;
  std::uint64_t held = 0;  ///< The URLs that are Held.

  [[nodiscard]] std::uint64_t missing_pages() const {
    std::uint64_t sum = 0;
    for (const MissingCount& some : missing) sum += some.count;
    return sum;
  }
  [[nodiscard]] std::uint64_t missing_for(MissingReason reason) const {
    const auto found = std::ranges::find(missing, reason, &MissingCount::reason);
    return found == missing.end() ? 0 : found->count;
  }
  /// Counts the pages with a failed call or a missing template. A page with both counts once.
  [[nodiscard]] std::uint64_t failed_or_missing() const {
    std::uint64_t sum = failed;
    for (const MissingCount& some : missing) sum += some.reason != MissingReason::Failed ? some.count : 0;
    return sum;
  }
};

/// Returns whether the store renders pages itself, and so keeps the wiki's templates current.
inline bool keeps_templates(const CrawlSettings& settings, const Counters& counters) {
  return settings.fetches_wikitext || counters.rendering.has_templates || counters.rendering.pages > 0;
}

}  // namespace wikicrawl
