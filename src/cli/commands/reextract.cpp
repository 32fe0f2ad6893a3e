#include "rendering/reextract.h"

#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "corpus/status.h"

namespace wikicrawl::cli {
namespace {

int extract_all(const std::string& location) {
  const auto store = open_store(location, Access::Write);
  const std::uint64_t queued_before = store->snapshot()->counters().queued;
  const ReextractProgress result = with_progress("extracting", [&](const auto& show) {
    return reextract(*store, [] { return catch_stop_signals().load(); }, show);
  });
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
  require_no_damaged_originals(result);
  return kExitDone;
}

/// Whether the work at hand is the second phase of an import, which workers can share.
bool only_lacks_rendering(const std::string& location) {
  const auto store = open_store(location, Access::Read);
  const auto snapshot = store->snapshot();
  const Status status = read_status(*store, *snapshot);
  return status.counters.rendering.unrendered() > 0 && status.outdated_pages == 0 &&
         !unfinished_reextract(*snapshot);
}

int run_reextract(const Arguments& arguments) {
  const std::string location = store_location(arguments);
  return run_with_server(arguments, [&] {
    const int code = only_lacks_rendering(location) ? kExitDone : extract_all(location);
    return code == kExitDone ? render_and_report(location) : code;
  });
}

}  // namespace

Command reextract_command() {
  return {"reextract",
          "Finish an import's rendering, or else redo the extraction from the stored pages",
          {},
          listen_options(),
          {"wikicrawl reextract"},
          run_reextract};
}

}  // namespace wikicrawl::cli
