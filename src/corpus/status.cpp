#include "corpus/status.h"

#include <fmt/format.h>

#include "base/log.h"
#include "corpus/completeness.h"
#include "corpus/degraded_pages.h"
#include "extract/version.h"
#include "model/rate_group.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

std::string note_on_rendering(const Status& status) {
  const RenderState& state = status.counters.rendering;
  if (state.pages > 0 && !state.has_templates) {
    return fmt::format(
        "the store has no templates for its {} from wikitext. A new import of a dump with its templates "
        "would improve them.",
        counted(state.pages, "page"));
  }
  if (state.unrendered() == 0 || status.degraded.are_too_many()) return "";
  return fmt::format("{} not rendered with the templates yet. Run 'wikicrawl reextract'.",
                     counted(state.unrendered(), "page"));
}

}  // namespace

void warn_if_incomplete(const Status& status) {
  if (!status.is_complete()) log::warn("the corpus is {}", status.verdict());
}

std::string no_entries_note(const Snapshot& snapshot) {
  if (snapshot.counters().dictionary_pages > 0 || snapshot.page_count() == 0) return "";
  for (const Wiki& wiki : snapshot.crawl().wikis) {
    if (!wiki.is_wiktionary) continue;
    return fmt::format(
        "no page of this {} Wiktionary gave an entry; 'wikicrawl quality' shows why. "
        "Use --from titles for its headwords, in all their languages.",
        english_language_name(wiki.language));
  }
  return "";
}

Status read_status(const Store& store, const Snapshot& snapshot, std::optional<double> max_degraded_percent) {
  Status status;
  status.writer = store.writer();
  const std::optional<Instant> shared_time = store.shared_time();
  const Instant now = shared_time.value_or(SystemClock().now());
  if (shared_time) {
    status.workers = snapshot.fleet().workers;
    std::erase_if(status.workers, [&](const WorkerRecord& worker) { return worker.expires <= now; });
  }
  status.pages = snapshot.page_count();
  status.counters = snapshot.counters();
  status.counters.rendering = snapshot.render_state();
  status.crawl = snapshot.crawl();
  status.outdated_pages = status.pages;
  status.pages -= status.counters.outside_pages;
  for (std::size_t version = kExtractorVersion; version < status.counters.pages_by_extractor.size();
       ++version) {
    status.outdated_pages -= status.counters.pages_by_extractor[version];
  }
  std::erase_if(status.counters.skipped, [](const SkipCount& skipped) { return skipped.count == 0; });

  status.interval = status.crawl.settings.min_interval;
  for (const std::string& site : status.crawl.sites) {
    const PacerState pacer = snapshot.rate_group(rate_group_of(url_of_authority(site))).pacer;
    status.interval = std::max({status.interval, pacer.crawl_delay, pacer.backoff});
    status.wait = std::max(status.wait, std::min(pacer.hold_until - now, pacer.hold_length));
  }

  if (status.is_running()) {
    status.state = "running";
  } else if (!status.crawl.blocked.empty()) {
    status.state = "blocked";
  } else {
    const bool refreshing = find_source<ChangeFeed>(status.counters.sources, [](const ChangeFeed& feed) {
                              return feed.refresh != RefreshStage::Done;
                            }) != nullptr;
    status.state =
        refreshing || status.counters.queued > 0 || status.crawl.start_urls.empty() ? "paused" : "complete";
  }

  status.degraded = count_degraded_pages(snapshot, status, max_degraded_percent);
  judge_completeness(status);
  add_once(status.notes, note_on_rendering(status));
  if (status.counters.behind > 0)
    status.notes.push_back(
        fmt::format("the wiki has served {} in an older revision than it announced. Each refresh asks again.",
                    counted(status.counters.behind, "page")));
  return status;
}

}  // namespace wikicrawl
