#include "crawl/crawl_and_render.h"

#include <fmt/format.h>

#include "base/log.h"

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

}  // namespace wikicrawl
