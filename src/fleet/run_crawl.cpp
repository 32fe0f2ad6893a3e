#include "fleet/run_crawl.h"

#include <fmt/format.h>

#include "crawl/solo_coordinator.h"
#include "fleet/worker.h"

namespace wikicrawl {
namespace {

enum class Rendered : std::uint8_t { Nothing, All, Part };

/// Renders the pages whose wikitext or templates are new, unless pages are still to be fetched for their own
/// edits.
Rendered render_what_is_due(Store& store, const RunSteps& steps) {
  const Counters counters = store.snapshot()->counters();
  if (counters.rendering.unrendered() == 0 || counters.queued > counters.rechecks) return Rendered::Nothing;
  const ReextractProgress result = render_pages(store, steps.must_end, steps.on_rendering);
  if (result.done > result.unaffected)
    log::info("rendered {}", counted(result.done - result.unaffected, "page"));
  if (!result.finished) return Rendered::Part;
  return result.done > 0 ? Rendered::All : Rendered::Nothing;
}

}  // namespace

CrawlResult crawl_and_render(Store& store, const RunSteps& steps) {
  // Pages that wait to be revalidated can take weeks, and must not hold up the rendering.
  if (store.snapshot()->counters().rechecks > 0) render_what_is_due(store, steps);
  while (true) {
    CrawlResult result = steps.crawl();
    const Rendered rendered = render_what_is_due(store, steps);
    if (result.end != CrawlResult::End::Complete) return result;
    if (rendered == Rendered::Part) result.end = CrawlResult::End::Paused;
    if (rendered != Rendered::All || store.snapshot()->counters().wanted_texts == 0) return result;
  }
}

CrawlResult run_crawl(const CrawlOptions& request) {
  CrawlRun run(request);
  const auto crawl = [&] {
    SoloCoordinator coordinator;
    CrawlResult result = run.store().shared_time() ? crawl_as_worker(run) : run.crawl(coordinator);
    run.end_refresh();
    return result;
  };
  const auto show = [&](const ReextractProgress& rendering) {
    CrawlProgress progress = run.progress();
    progress.waiting =
        fmt::format("rendering {} of {}", with_commas(rendering.done), counted(rendering.total, "page"));
    if (run.options().on_progress) run.options().on_progress(progress);
  };
  CrawlResult result =
      crawl_and_render(run.store(), {crawl, [&] { return run.is_stopped() || run.is_out_of_time(); }, show});
  if (result.end == CrawlResult::End::Paused && run.is_stopped()) result.end = CrawlResult::End::Stopped;
  return result;
}

}  // namespace wikicrawl
