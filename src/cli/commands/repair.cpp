#include "repair/repair.h"

#include "base/files.h"
#include "base/log.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/progress.h"
#include "cli/rendering.h"

namespace wikicrawl::cli {
namespace {

void tell(const RepairReport& report, const std::string& location) {
  log::info("{} {}: it has {}, of which {} had to be rebuilt.",
            report.was_converted ? "converted" : "repaired", location, counted(report.pages, "page"),
            with_commas(report.rebuilt_pages));
  const std::size_t queued = report.lost_pages.size() + report.lost_originals.size();
  if (queued + report.lost_urls > 0) {
    log::warn(
        "lost: {}, the original of {}, and the records of {}. Run 'wikicrawl refresh' to fetch them again.",
        counted(report.lost_pages.size(), "page"), counted(report.lost_originals.size(), "other page"),
        counted(report.lost_urls, "other URL"));
  } else if (!report.has_lost_templates) {
    log::info("no page was lost.");
  }
  for (const std::string& note : report.notes) log::warn("{}", note);
  if (!report.damaged_file.empty())
    log::info("the {} file is kept as {}. Delete it when you no longer need it.",
              report.was_converted ? "old" : "damaged", report.damaged_file);
}

int run_repair(const Arguments& arguments) {
  const std::string location = store_location(arguments);
  const std::string target = arguments.text("new-store").value_or("");
  Output output(output_path(arguments));
  const RepairReport report = [&] {
    ProgressDisplay display;
    return rebuild_store(location, target, [&](const char* stage, std::uint64_t done) {
      display.show(fmt::format("{}: {}", stage, with_commas(done)));
    });
  }();
  for (const std::string& url : report.lost_pages) output.write_line("page\t" + url);
  for (const std::string& url : report.lost_originals) output.write_line("original\t" + url);
  output.finish();
  if (!report.was_damaged && !report.was_converted) {
    log::info("{} is sound, and was left as it is.", location);
    return kExitDone;
  }
  const std::string& repaired = target.empty() ? location : target;
  tell(report, repaired);
  // Pages from wikitext are rebuilt without their templates.
  return report.rebuilt_pages > 0 && !report.has_lost_templates ? render_and_report(repaired) : kExitDone;
}

}  // namespace

Command repair_command() {
  return {"repair",
          "Rebuild a damaged store from its readable records, and queue what is lost",
          {"new-store", "STORE", ""},
          {output_option()},
          {"wikicrawl repair && wikicrawl refresh", "wikicrawl repair /mnt/other-disk/wiktionary.store"},
          run_repair,
          true};
}

}  // namespace wikicrawl::cli
