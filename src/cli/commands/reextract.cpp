#include "importing/reextract.h"

#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"

namespace wikicrawl::cli {
namespace {

int run(const Arguments& arguments) {
  const auto store = open_store(store_location(arguments), Access::Write);
  const std::uint64_t queued_before = store->snapshot()->counters().queued;
  const ReextractProgress result = [&] {
    ProgressDisplay display;
    return reextract(*store, catch_stop_signals(), [&](const ReextractProgress& progress) {
      display.show(fmt::format("{} of {}", with_commas(progress.done), counted(progress.total, "page")));
    });
  }();
  if (!result.finished) {
    log::info("stopped after {} of {}. Run it again to go on.", with_commas(result.done),
              counted(result.total, "page"));
    return stop_exit_code();
  }
  log::info("done: {} extracted again, {} changed in this run.",
            counted(result.total - result.unreadable, "page"), with_commas(result.changed));
  if (const std::uint64_t queued = store->snapshot()->counters().queued; queued > queued_before) {
    log::info("{} newly found. Run 'wikicrawl --resume' to fetch them.",
              counted(queued - queued_before, "link"));
  }
  if (result.damaged > 0) {
    fail("the original of {} is damaged, so the old extraction was kept. Run 'wikicrawl repair'.",
         counted(result.damaged, "page"));
  }
  return kExitDone;
}

}  // namespace

Command reextract_command() {
  return {"reextract",
          "Redo the extraction from the stored pages, with no request",
          {},
          {},
          {"wikicrawl reextract"},
          run};
}

}  // namespace wikicrawl::cli
