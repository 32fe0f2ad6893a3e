#include "base/error.h"
#include "corpus/status.h"
#include "library/render_job.h"
#include "rendering/reextract.h"
#include "store/privacy.h"

namespace wikicrawl {
namespace {

/// Returns a function that reports "rendering 1,204 of 9,000 pages, 80/s, 97 s left".
ShowReextractProgress page_reporter(const Call& call, Progress::Stage stage) {
  // A resumed run starts with pages done.
  return [&call, stage, clock = SystemClock(), first = std::optional<std::pair<Instant, std::uint64_t>>()](
             const ReextractProgress& progress) mutable {
    if (!first) first.emplace(clock.now(), progress.done);
    std::string line =
        fmt::format("{} {} of {}", stage == Progress::Stage::Rendering ? "rendering" : "extracting",
                    with_commas(progress.done), counted(progress.total, "page"));
    if (progress.done > first->second) {
      const double rate =
          static_cast<double>(progress.done - first->second) / (clock.now() - first->first).count();
      line +=
          fmt::format(", {:.0f}/s, {} left", rate,
                      format_duration(Seconds(static_cast<double>(progress.total - progress.done) / rate)));
    }
    call.report({stage, progress.done, progress.total, line});
  };
}

void require_no_damaged_originals(const ReextractProgress& result) {
  if (result.damaged == 0) return;
  fail_damaged(fmt::format("the original of {} is damaged, so the old extraction was kept",
                           counted(result.damaged, "page")),
               "Run 'wikicrawl repair'.");
}

RenderResult extract_all(const std::string& location, const Call& call) {
  const auto store = open_store(location, Access::Write);
  const std::uint64_t queued_before = store->snapshot()->counters().queued;
  const ReextractProgress result =
      reextract(*store, call.stop_check(), page_reporter(call, Progress::Stage::Extracting));
  if (!result.finished) {
    log::info("stopped after {} of {}. Run it again to go on.", with_commas(result.done),
              counted(result.total, "page"));
    return {true, result.done};
  }
  log::info("done: {} extracted again, {} changed in this run.",
            counted(result.total - result.unreadable, "page"), with_commas(result.changed));
  if (const std::uint64_t queued = store->snapshot()->counters().queued; queued > queued_before)
    log::info("{} newly found. Run 'wikicrawl --resume' to fetch them.",
              counted(queued - queued_before, "link"));
  require_no_damaged_originals(result);
  return {false, result.total - result.unreadable};
}

/// Returns whether the work at hand is the second phase of an import, which workers can share.
bool only_lacks_rendering(const std::string& location) {
  const auto store = open_store(location, Access::Read);
  const auto snapshot = store->snapshot();
  const Status status = read_status(*store, *snapshot);
  return status.counters.rendering.unrendered() > 0 && status.outdated_pages == 0 &&
         !unfinished_reextract(*snapshot);
}

}  // namespace

RenderResult run_rendering(const std::string& location, const Call& call) {
  if (open_store(location, Access::Read)->snapshot()->render_state().unrendered() == 0) return {};
  const auto store = open_store(location, Access::Write, Sharing::WithWorkers);
  const ReextractProgress result =
      render_pages(*store, call.stop_check(), page_reporter(call, Progress::Stage::Rendering));
  const std::uint64_t pages = result.done - std::min(result.done, result.unaffected);
  if (!result.finished) {
    log::info("stopped after rendering {} of {}. Run 'wikicrawl reextract' to go on.",
              with_commas(result.done), counted(result.total, "page"));
    return {true, pages};
  }
  const std::uint64_t errors = store->snapshot()->counters().rendering.errors;
  log::info("rendered {}{}.", counted(pages, "page"),
            errors > 0 ? "; " + counted(errors, "call") + " failed. See 'wikicrawl quality'" : "");
  require_no_damaged_originals(result);
  return {false, pages};
}

RenderResult render(const RenderOptions& options, const Observer& observer) {
  const Call call(observer);
  keep_private(options.store);
  const RenderResult result = run_rendering(options.store, call);
  return {result.stopped, result.pages, status_of(options.store), call.warnings()};
}

RenderResult reextract(const RenderOptions& options, const Observer& observer) {
  const Call call(observer);
  keep_private(options.store);
  const RenderResult extracted =
      only_lacks_rendering(options.store) ? RenderResult{} : extract_all(options.store, call);
  const RenderResult rendered = extracted.stopped ? extracted : run_rendering(options.store, call);
  return {rendered.stopped, std::max(extracted.pages, rendered.pages), status_of(options.store),
          call.warnings()};
}

}  // namespace wikicrawl
