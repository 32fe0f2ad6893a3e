#include "base/log.h"
#include "base/permissions.h"
#include "cli/build_draft.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"
#include "cli/privacy.h"
#include "cli/stop_signals.h"

namespace wikicrawl::cli {
namespace {

BuildOptions read_limits(const Arguments& arguments) {
  constexpr double kLargestGrowth = 1e6;
  BuildOptions limits;
  limits.allow_partial = arguments.flag("allow-partial");
  limits.max_failed_percent = arguments.percent("max-failed-percent").value_or(limits.max_failed_percent);
  limits.max_shrink_percent = arguments.percent("max-shrink-percent").value_or(limits.max_shrink_percent);
  limits.max_growth_percent =
      arguments.percent("max-growth-percent", kLargestGrowth).value_or(limits.max_growth_percent);
  limits.max_unfiltered_percent =
      arguments.percent("max-unfiltered-percent").value_or(limits.max_unfiltered_percent);
  return limits;
}

void send_outputs(const std::vector<BuildOutput>& outputs, const CorpusReader& corpus) {
  for (const BuildOutput& output : outputs) {
    if (output.send) output.send(corpus);
  }
}

int accept_stopped_build(const Arguments& arguments, const std::vector<BuildOutput>& outputs,
                         BuildFolder& folder, std::uint64_t keep) {
  if (arguments.is_from_file("accept"))
    fail_option("accept", "is for one reviewed build", "Give it as a flag.");
  if (!folder.stopped())
    fail("there is no stopped build to accept", "Run 'wikicrawl build' without --accept.");
  const std::string path = folder.accept(SystemClock().unix_time(), keep);
  log::info("published {}", path);
  if (std::ranges::none_of(outputs, [](const BuildOutput& output) { return output.send != nullptr; }))
    return kExitDone;
  const CorpusReader corpus(arguments);
  if (is_of_this_corpus(Build(path), *corpus.snapshot)) {
    send_outputs(outputs, corpus);
  } else {
    log::warn(
        "the store has changed since that build, so nothing is sent to OpenSearch before the next one.");
  }
  return kExitDone;
}

void report_stop(const Objections& objections, const std::string& config, BuildFolder& folder) {
  for (const Check& check : objections.checks)
    log::write(log::Level::Error, fmt::format("the check '{}' failed: {}", check.name, check.failure));
  for (const LikelyCause& cause : objections.causes) log::warn("likely cause: {}", cause.describe());
  const std::string next =
      objections.is_written ? fmt::format(" Review {}; 'wikicrawl build --config {} --accept' publishes it.",
                                          folder.stop(), config)
                            : "";
  log::write(log::Level::Error, "the build was not published, and the last one stays." + next);
}

int run_build(const Arguments& arguments) {
  const auto config = arguments.text("config");
  if (!config) fail_usage("build needs its configuration", "Run 'wikicrawl build --config FILE'.");
  const std::vector<BuildOutput> outputs = read_build_outputs(*config, arguments);
  const BuildOptions limits = read_limits(arguments);
  const std::uint64_t keep = arguments.count("keep").value_or(7);
  if (keep == 0) fail_option("keep", "0 would remove the new build too", "Give 1 or more.");
  CrawlOptions options = read_crawl_flags(arguments);
  // As a flag it is for this build alone, like the other limits.
  if (!arguments.is_from_file("max-degraded-percent")) options.max_degraded_percent.reset();
  BuildFolder folder(
      arguments.text("builds").value_or(std::filesystem::path(*config).parent_path() / "builds"));
  if (is_private(arguments)) {
    for (const std::filesystem::path& build : folder.all_builds()) make_private(build);
  }
  if (arguments.flag("accept")) return accept_stopped_build(arguments, outputs, folder, keep);

  options.refresh = store_exists(options.store);
  const bool is_blocked = run_attended(options, arguments) == kExitBlocked;
  if (catch_stop_signals()) return stop_exit_code();
  const CorpusReader corpus(arguments);
  const Objections objections = write_draft(outputs, corpus, limits, folder);
  if (catch_stop_signals()) return stop_exit_code();
  if (!objections.checks.empty()) {
    report_stop(objections, *config, folder);
    return is_blocked ? kExitBlocked : kExitNotPublished;
  }
  log::info("published {}", folder.publish(SystemClock().unix_time(), keep));
  send_outputs(outputs, corpus);
  return is_blocked ? kExitBlocked : kExitDone;
}

}  // namespace

Command build_command() {
  std::vector<Option> options{
      {"builds", "DIR",
       "Where the builds and the link 'latest' go (default: builds, beside the configuration)"},
      {"keep", "N", "How many builds to keep (default: 7)"},
      {"allow-partial", "",
       "Publish even if the coverage is partial or unknown, or pages are unrendered or stale"},
      {"max-failed-percent", "P",
       "Do not publish if over P% of the pages were given up or are missing (default: 1)"},
      {"max-shrink-percent", "P", "Do not publish if an output or the text shrank by over P% (default: 10)"},
      {"max-growth-percent", "P", "Do not publish if an output or the text grew by over P% (default: 25)"},
      {"max-unfiltered-percent", "P",
       "Do not publish if a list has over P% of the words that a filter used to remove (default: 10)"},
      {"accept", "", "Publish the build that a check has stopped, as it is and with no request"},
  };
  std::ranges::move(word_check_options(), std::back_inserter(options));
  std::ranges::move(refresh_flags(), std::back_inserter(options));
  return {"build",
          "Crawl or refresh, then publish every [[output]] of the configuration",
          {"urls", "URL", "", true},
          options,
          {"wikicrawl build --config wikicrawl.toml", "wikicrawl build --config wikicrawl.toml --accept"},
          run_build};
}

}  // namespace wikicrawl::cli
