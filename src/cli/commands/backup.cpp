#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/fault_signals.h"
#include "store/store.h"

namespace wikicrawl::cli {
namespace {

int run_backup(const Arguments& arguments) {
  const std::string target = arguments.text("folder").value_or("");
  if (target.empty()) fail_usage("backup needs a folder for the copy", "Run 'wikicrawl backup DIR'.");
  blame_the_store_for_crashes();
  const std::uint64_t bytes = back_up_records(store_location(arguments), target);
  log::info("copied {} to {} ({}), and verified the copy. Use it with --store.", store_location(arguments),
            target, format_bytes(bytes));
  return kExitDone;
}

}  // namespace

Command backup_command() {
  return {"backup",
          "Copy the store into a new folder and check the copy, also while a crawl runs",
          {"folder", "DIR", ""},
          {},
          {"wikicrawl backup backups/monday"},
          run_backup};
}

}  // namespace wikicrawl::cli
