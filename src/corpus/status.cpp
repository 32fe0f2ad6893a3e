#include "corpus/status.h"

#include <fmt/format.h>

#include "base/log.h"
#include "corpus/completeness.h"
#include "corpus/degraded_pages.h"
#include "corpus/store_filters.h"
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

std::string name_of(RunState state) {
  return std::array{"running", "paused", "blocked", "complete"}.at(static_cast<std::size_t>(state));
}

std::string name_of(Coverage coverage) {
  return std::array{"listed", "links-only", "partial"}.at(static_cast<std::size_t>(coverage));
}

CorpusStatus to_public(const Status& status) {
  const Counters& counters = status.counters;
  CorpusStatus result{.state = name_of(status.state),
                      .coverage = name_of(status.coverage),
                      .pages = status.pages,
                      .queued = counters.queued,
                      .failed = counters.failed_or_missing(),
                      .complete = status.is_complete(),
                      .why_incomplete = status.why_incomplete,
                      .verdict = status.verdict(),
                      .caveat = status.caveat,
                      .notes = status.notes,
                      .filters = filters_of(status.crawl.settings),
                      .given_up = counters.failed,
                      .missing = counters.missing_pages(),
                      .behind = counters.behind,
                      .held_pages = counters.held,
                      .degraded_pages = status.degraded.count(),
                      .max_degraded_percent = status.degraded.max_percent,
                      .unrendered_pages = counters.rendering.unrendered(),
                      .stale_pages = counters.stale_pages,
                      .render_errors = counters.rendering.errors,
                      .pages_needing_wikidata = counters.rendering.lacking_shared_data,
                      .outdated_pages = status.outdated_pages,
                      .extractor_version = kExtractorVersion,
                      .dictionary_pages = counters.dictionary_pages,
                      .outside_pages = counters.outside_pages,
                      .site_pages = status.site_pages,
                      .gone = counters.gone,
                      .redirects = counters.redirects,
                      .found_by = status.found_by,
                      .start_urls = status.crawl.start_urls,
                      .requests = counters.requests,
                      .rate_limited = counters.rate_limited,
                      .interval_s = status.interval.count(),
                      .wait_s = status.wait.count(),
                      .pid = status.writer};
  for (const auto& [reason, count] : counters.missing)
    result.missing_reasons.push_back({std::string(name_of(reason)), count});
  for (const auto& [reason, count] : counters.skipped)
    result.skipped.push_back({std::string(name_of(reason)), count});
  for (const WorkerRecord& worker : status.workers) {
    result.workers.push_back({worker.name, worker.groups.size(), worker.activity.waiting,
                              static_cast<std::int64_t>(worker.expires.time_since_epoch().count())});
  }
  return result;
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
    status.state = RunState::Running;
  } else if (!status.crawl.blocked.empty()) {
    status.state = RunState::Blocked;
  } else {
    const bool refreshing = find_source<ChangeFeed>(status.counters.sources, [](const ChangeFeed& feed) {
                              return feed.refresh != RefreshStage::Done;
                            }) != nullptr;
    status.state = refreshing || status.counters.queued > 0 || status.crawl.start_urls.empty()
                       ? RunState::Paused
                       : RunState::Complete;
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
