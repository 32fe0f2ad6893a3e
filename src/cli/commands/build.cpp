#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "options/config_file.h"
#include "options/run_options.h"

namespace wikicrawl::cli {
namespace {

int report_build(const BuildResult& result, const std::string& config) {
  if (!result.blocked.empty()) log::write(log::Level::Error, result.blocked);
  if (result.end == BuildResult::End::Stopped) return stop_exit_code();
  for (const Check& check : result.failed_checks)
    log::write(log::Level::Error, fmt::format("the check '{}' failed: {}", check.name, check.failure));
  for (const LikelyCause& cause : result.likely_causes) log::warn("likely cause: {}", cause.describe());
  if (result.end == BuildResult::End::NotPublished) {
    const std::string next =
        result.folder.empty()
            ? ""
            : fmt::format(" Review {}; 'wikicrawl build --config {} --accept' publishes it.", result.folder,
                          config);
    log::write(log::Level::Error, "the build was not published, and the last one stays." + next);
  }
  if (!result.blocked.empty()) return kExitBlocked;
  return result.end == BuildResult::End::Published ? kExitDone : kExitNotPublished;
}

int run_build(const Arguments& arguments) {
  const auto config = arguments.text("config");
  if (!config) fail_usage("build needs its configuration", "Run 'wikicrawl build --config FILE'.");
  const ConfigFile file(*config);
  BuildOptions options = read_options(build_options(), arguments);
  if (options.accept && !arguments.origin("accept").empty())
    fail_option("accept", "is for one reviewed build", "Give it as a flag.");
  options.store = store_location(arguments);
  options.urls = arguments.texts("urls");
  options.outputs = file.outputs();
  if (!arguments.has("builds")) options.builds = file.builds_folder();
  // As a flag it is for this build alone, like the other limits.
  options.remember_max_degraded_percent = !arguments.origin("max-degraded-percent").empty();
  return run_attended(
      arguments, [&](const Observer& observer) { return report_build(build(options, observer), *config); });
}

}  // namespace

Command build_command() {
  return {"build",
          "Crawl or refresh, then publish every [[output]] of the configuration",
          {"urls", "URL", "", true},
          flags_of(build_options()) + listen_flags(),
          {"wikicrawl build --config wikicrawl.toml", "wikicrawl build --config wikicrawl.toml --accept"},
          run_build};
}

}  // namespace wikicrawl::cli
