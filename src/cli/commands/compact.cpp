#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/fault_signals.h"
#include "store/store.h"

namespace wikicrawl::cli {
namespace {

int run_compact(const Arguments& arguments) {
  blame_the_store_for_crashes();
  const Sizes sizes = compact_records(store_location(arguments));
  log::info("compacted {} from {} to {}.", store_location(arguments), format_bytes(sizes.before),
            format_bytes(sizes.after));
  return kExitDone;
}

}  // namespace

Command compact_command() {
  return {"compact",  "Give the store's unused space back to the disk", {}, {}, {"wikicrawl compact"},
          run_compact};
}

}  // namespace wikicrawl::cli
