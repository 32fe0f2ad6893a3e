#include "wikicrawl/store.h"

#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/fault_signals.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"

namespace wikicrawl::cli {
namespace {

int run_check(const Arguments& arguments) {
  suggest_repair_on_crash();
  const auto check = [&](Output& output) {
    const auto write_finding = [&](const std::string& damage) {
      output.write_line(damage);
      output.flush();
    };
    try {
      check_store(store_location(arguments), write_finding, ProgressDisplay().observer());
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::Damaged) output.finish();  // The findings are wanted above all then.
      throw;
    }
  };
  print(arguments, check, true);
  return kExitDone;
}

int run_repair(const Arguments& arguments) {
  RepairReport report;
  const auto repair = [&](Output& output) {
    ProgressDisplay display;
    Observer observer = display.observer();
    // Only the rendering at the end asks. Until then a signal ends the process, which is safe.
    observer.should_stop = [] { return catch_stop_signals().load(); };
    report = repair_store(store_location(arguments), arguments.text("new-store").value_or(""), observer);
    for (const std::string& url : report.lost_pages) output.write_line("page\t" + url);
    for (const std::string& url : report.lost_originals) output.write_line("original\t" + url);
  };
  print(arguments, repair, true);
  return report.stopped ? stop_exit_code() : kExitDone;
}

int run_compact(const Arguments& arguments) {
  suggest_repair_on_crash();
  const Sizes sizes = compact_store(store_location(arguments));
  log::info("compacted {} from {} to {}.", store_location(arguments), format_bytes(sizes.before),
            format_bytes(sizes.after));
  return kExitDone;
}

int run_backup(const Arguments& arguments) {
  const std::string target = arguments.text("folder").value_or("");
  if (target.empty()) fail_usage("backup needs a folder for the copy", "Run 'wikicrawl backup DIR'.");
  suggest_repair_on_crash();
  const std::uint64_t bytes = back_up_store(store_location(arguments), target);
  log::info("copied {} to {} ({}), and verified the copy. Use it with --store.", store_location(arguments),
            target, format_bytes(bytes));
  return kExitDone;
}

int run_copy(const Arguments& arguments) {
  const Strings stores = arguments.texts("stores");
  if (stores.size() != 2) fail_usage("copy needs two stores", "Run 'wikicrawl copy FROM TO'.");
  suggest_repair_on_crash();
  const std::uint64_t bytes = copy_store(stores[0], stores[1], ProgressDisplay().observer());
  log::info("copied {} to {} ({}). Use it with --store.", stores[0], stores[1], format_bytes(bytes));
  return kExitDone;
}

}  // namespace

Command check_command() {
  return {
      "check",  "Read the whole store, and name what is damaged", {}, {output_flag()}, {"wikicrawl check"},
      run_check};
}

Command repair_command() {
  return {"repair",
          "Rebuild a damaged store from its readable records, and queue what is lost",
          {"new-store", "[NEW-STORE]"},
          {output_flag()},
          {"wikicrawl repair && wikicrawl refresh", "wikicrawl repair /mnt/other-disk/wiktionary.store"},
          run_repair};
}

Command compact_command() {
  return {"compact",  "Give the store's unused space back to the disk", {}, {}, {"wikicrawl compact"},
          run_compact};
}

Command backup_command() {
  return {"backup",
          "Copy the store into a new folder and check the copy, also while a crawl runs",
          {"folder", "DIR"},
          {},
          {"wikicrawl backup backups/monday"},
          run_backup};
}

Command copy_command() {
  return {"copy",
          "Copy a store, with its queue, between a folder and PostgreSQL",
          {"stores", "FROM TO", "", true},
          {},
          {"wikicrawl copy wikicrawl.store postgresql://crawler@db.example.org/wikis"},
          run_copy};
}

}  // namespace wikicrawl::cli
