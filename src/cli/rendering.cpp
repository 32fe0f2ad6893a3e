#include "cli/rendering.h"

#include "base/error.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"

namespace wikicrawl::cli {

ReextractProgress with_progress(const char* label,
                                const std::function<ReextractProgress(const ShowReextractProgress&)>& work) {
  ProgressDisplay display;
  const SystemClock clock;
  std::optional<std::pair<Instant, std::uint64_t>> first;  // A resumed run starts with pages done.
  return work([&](const ReextractProgress& progress) {
    if (!first) first.emplace(clock.now(), progress.done);
    std::string line =
        fmt::format("{} {} of {}", label, with_commas(progress.done), counted(progress.total, "page"));
    if (progress.done > first->second) {
      const double rate =
          static_cast<double>(progress.done - first->second) / (clock.now() - first->first).count();
      line +=
          fmt::format(", {:.0f}/s, {} left", rate,
                      format_duration(Seconds(static_cast<double>(progress.total - progress.done) / rate)));
    }
    display.show(line);
  });
}

int render_and_report(const std::string& location) {
  if (open_store(location, Access::Read)->snapshot()->render_state().unrendered() == 0) return kExitDone;
  const auto store = open_store(location, Access::Write, Sharing::WithWorkers);
  const ReextractProgress result = with_progress("rendering", [&](const auto& show) {
    return render_pages(*store, [&stop = catch_stop_signals()] { return stop.load(); }, show);
  });
  if (!result.finished) {
    log::info("stopped after rendering {} of {}. Run 'wikicrawl reextract' to go on.",
              with_commas(result.done), counted(result.total, "page"));
    return stop_exit_code();
  }
  const std::uint64_t errors = store->snapshot()->counters().rendering.errors;
  log::info("rendered {}{}.", counted(result.done - result.unaffected, "page"),
            errors > 0 ? "; " + counted(errors, "call") + " failed. See 'wikicrawl quality'" : "");
  require_no_damaged_originals(result);
  return kExitDone;
}

void require_no_damaged_originals(const ReextractProgress& result) {
  if (result.damaged == 0) return;
  fail(fmt::format("the original of {} is damaged, so the old extraction was kept",
                   counted(result.damaged, "page")),
       "Run 'wikicrawl repair'.");
}

}  // namespace wikicrawl::cli
