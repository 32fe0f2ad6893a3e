#include "wikicrawl/crawl.h"

#include "corpus/page_changes.h"
#include "corpus/status.h"
#include "crawl/crawl_and_render.h"
#include "crawl/solo_coordinator.h"
#include "fleet/worker.h"
#include "library/crawl_job.h"
#include "store/privacy.h"

namespace wikicrawl {
namespace {

std::string crawl_line(const CrawlProgress& progress) {
  std::string line =
      fmt::format("{}, {} queued", counted(progress.pages, "page"), with_commas(progress.queued));
  if (progress.failed > 0) line += fmt::format(", {} given up", with_commas(progress.failed));
  line += fmt::format(", {:.1f}/s", progress.requests_per_second);
  if (progress.seconds_left)
    line += fmt::format(", {} left", format_duration(Seconds(*progress.seconds_left)));
  return progress.waiting.empty() ? line : line + " | " + progress.waiting;
}

/// Crawls alone or, if the store is on a server, as one of its workers.
CrawlResult crawl_until_end(CrawlOptions options, const Call& call) {
  const auto report = [&call, own = options.on_progress](const CrawlProgress& progress) {
    if (own) own(progress);
    call.report(
        {Progress::Stage::Crawling, progress.pages, progress.pages + progress.queued, crawl_line(progress)});
  };
  options.on_progress = report;
  CrawlRun run(options,
               [&] { return (options.stop != nullptr && options.stop->load()) || call.should_stop(); });
  const auto crawl_once = [&] {
    SoloCoordinator coordinator;
    CrawlResult result = run.store().shared_time() ? crawl_as_worker(run) : run.crawl(coordinator);
    run.end_refresh();
    return result;
  };
  const auto report_rendering = [&](const ReextractProgress& rendering) {
    CrawlProgress progress = run.progress();
    progress.waiting =
        fmt::format("rendering {} of {}", with_commas(rendering.done), counted(rendering.total, "page"));
    report(progress);
  };
  CrawlResult result = crawl_and_render(
      run.store(), {crawl_once, [&] { return run.is_stopped() || run.is_out_of_time(); }, report_rendering});
  if (result.end == CrawlResult::End::Paused && run.is_stopped()) result.end = CrawlResult::End::Stopped;
  return result;
}

void log_finished_crawl(const Status& status, const Call& call) {
  const Counters& counters = status.counters;
  log::info("done: {}, {}, {}. Coverage is {}{}{}", counted(status.pages + counters.outside_pages, "page"),
            counted(counters.redirects, "redirect"), counted(counters.gone, "dead link"),
            name_of(status.coverage), status.caveat.empty() ? "." : ": ", status.caveat);
  if (status.pages == 1 && status.crawl.wikis.empty() && counters.last_id == counters.redirects + 1) {
    log::warn(
        "the start page is not a page of a known wiki engine, and links to no other page. 'wikicrawl export "
        "pages' shows whether it is the one you meant, or a challenge or login page. For a login, see --user "
        "and --cookies.");
  }
  if (counters.held > 0)
    log::info("--min-edit-age holds back the changes of {}.", counted(counters.held, "page"));
  for (const std::string& note : status.notes) log::warn("{}", note);
  if (counters.failed_or_missing() > 0) {
    log::warn(
        "{} given up or missing, so the corpus is incomplete. 'wikicrawl failures' says why, and 'wikicrawl "
        "retry' queues them again.",
        counted(counters.failed_or_missing(), "page"));
  } else if (!status.is_partial()) {
    call.warn_if_incomplete(to_public(status));
  }
}

}  // namespace

bool keep_crawl_private(const CrawlOptions& options) {
  const auto is_given = [](const std::optional<std::string>& value) { return value && !value->empty(); };
  const bool is_private = is_given(options.user) || is_given(options.header_file) ||
                          is_given(options.cookies) || is_private_store(options.store);
  inherit_permissions(options.store);
  if (is_private) add_to_umask(private_umask(getegid()));
  return is_private;
}

CrawlResult run_crawl(const CrawlOptions& options, const Call& call,
                      std::optional<double> max_degraded_percent) {
  std::optional<CorpusMark> mark;
  if (options.refresh && store_exists(options.store))
    mark.emplace(*open_store(options.store, Access::Read)->snapshot());
  CrawlResult result = crawl_until_end(options, call);
  try {
    const auto store = open_store(options.store, Access::Read);
    const auto snapshot = store->snapshot();
    if (mark) log::info("{} in this run.", mark->changes_in(*snapshot).describe());
    const Status status = read_status(*store, *snapshot, max_degraded_percent);
    if (result.end == CrawlResult::End::Complete) log_finished_crawl(status, call);
    result.status = to_public(status);
  } catch (const StoreUnavailable&) {
    if (result.end != CrawlResult::End::Stopped) throw;  // A worker may be stopped while its server is down.
  }
  if (result.end == CrawlResult::End::Stopped || result.end == CrawlResult::End::Paused) {
    log::info("{} with {} stored and {} queued. Continue with 'wikicrawl --resume'.",
              result.end == CrawlResult::End::Stopped ? "stopped" : "paused",
              counted(result.totals.pages, "page"), with_commas(result.totals.queued));
  }
  return result;
}

CrawlResult crawl(const CrawlOptions& options, const Observer& observer) {
  const Call call(observer);
  keep_crawl_private(options);
  CrawlResult result = run_crawl(options, call);
  result.warnings = call.warnings();
  return result;
}

}  // namespace wikicrawl
