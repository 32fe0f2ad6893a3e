#include "fleet/run_crawl.h"

#include <fmt/format.h>

#include "crawl/solo_coordinator.h"
#include "fleet/worker.h"
#include "frontier/template_changes.h"
#include "importing/reextract.h"

namespace wikicrawl {
namespace {

/// Renders the pages whose wikitext or templates are new, unless pages are still to be fetched for their own
/// edits. False if it was cut short.
bool render_what_is_due(const CrawlRun& run) {
  const Counters counters = run.store().snapshot()->counters();
  if (counters.rendering.unrendered() == 0 || counters.queued > counters.rechecks ||
      !keeps_templates(run.store().snapshot()->crawl().settings, counters))
    return true;
  const auto show = [&](const ReextractProgress& rendering) {
    CrawlProgress progress = run.progress();
    progress.waiting =
        fmt::format("rendering {} of {}", with_commas(rendering.done), counted(rendering.total, "page"));
    if (run.options().on_progress) run.options().on_progress(progress);
  };
  const ReextractProgress result =
      render_pages(run.store(), [&] { return run.is_stopped() || run.is_out_of_time(); }, show);
  if (result.done > result.unaffected)
    log::info("rendered {}", counted(result.done - result.unaffected, "page"));
  return result.finished;
}

}  // namespace

CrawlResult run_crawl(const CrawlRequest& request) {
  CrawlRun run(request);
  // Pages that wait to be revalidated can take weeks, and must not hold up the rendering.
  if (run.store().snapshot()->counters().rechecks > 0) render_what_is_due(run);
  SoloCoordinator coordinator;
  CrawlResult result = run.store().shared_time() ? crawl_as_worker(run) : run.crawl(coordinator);
  if (!render_what_is_due(run) && result.end == CrawlResult::End::Complete)
    result.end = run.is_stopped() ? CrawlResult::End::Stopped : CrawlResult::End::Paused;
  return result;
}

}  // namespace wikicrawl
