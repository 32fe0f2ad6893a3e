#include "store/check.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/fault_signals.h"
#include "cli/progress.h"

namespace wikicrawl::cli {
namespace {

int run_check(const Arguments& arguments) {
  const std::string location = store_location(arguments);
  blame_the_store_for_crashes();
  const auto store = open_store(location, Access::Read);
  const auto snapshot = store->snapshot();
  Output output(output_path(arguments));
  std::uint64_t findings = 0;
  {
    ProgressDisplay display;
    check_store(*snapshot, {[&](const std::string& damage) {
                              ++findings;
                              output.write_line(printable(damage));
                              output.flush();
                            },
                            [&](const char* part, std::uint64_t done) {
                              note_part_being_read(part);
                              display.show(fmt::format("checking {}: {}", part, with_commas(done)));
                            }});
  }
  output.finish();
  if (findings > 0) {
    fail(fmt::format("{} is damaged in {}", location, counted(findings, "place")),
         "Run 'wikicrawl repair', or restore a backup.");
  }
  log::info("{} is sound: {}, {}.", location, counted(snapshot->page_count(), "page"),
            counted(snapshot->counters().last_id, "URL"));
  return kExitDone;
}

}  // namespace

Command check_command() {
  return {"check",
          "Read the whole store, and name what is damaged",
          {},
          {output_option()},
          {"wikicrawl check"},
          run_check,
          true};
}

}  // namespace wikicrawl::cli
