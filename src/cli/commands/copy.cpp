#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/fault_signals.h"
#include "cli/privacy.h"
#include "cli/progress.h"
#include "store/store.h"

namespace wikicrawl::cli {
namespace {

int run_copy(const Arguments& arguments) {
  const Strings stores = arguments.texts("stores").value_or(Strings{});
  if (stores.size() != 2) fail_usage("copy needs two stores", "Run 'wikicrawl copy FROM TO'.");
  blame_the_store_for_crashes();
  protect_copies_of(stores[0]);
  const std::uint64_t bytes = [&] {
    ProgressDisplay display;
    return copy_records(stores[0], stores[1],
                        [&](std::uint64_t done) { display.show(format_bytes(done) + " copied"); });
  }();
  log::info("copied {} to {} ({}). Use it with --store.", stores[0], stores[1], format_bytes(bytes));
  return kExitDone;
}

}  // namespace

Command copy_command() {
  return {"copy",
          "Copy a store, with its queue, between a folder and PostgreSQL",
          {"stores", "FROM TO", "", true},
          {},
          {"wikicrawl copy wikicrawl.store postgresql://crawler@db.example.org/wikis"},
          run_copy};
}

}  // namespace wikicrawl::cli
