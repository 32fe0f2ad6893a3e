#include "wikicrawl/build.h"

#include "base/error.h"
#include "library/build_draft.h"
#include "library/crawl_job.h"
#include "library/outputs.h"
#include "options/config_file.h"
#include "options/run_options.h"

namespace wikicrawl {
namespace {

bool has_index(const PlannedOutput& output) {
  const auto* index = std::get_if<OpenSearchOptions>(&output.kind);
  return index != nullptr && !index->url.empty();
}

/// Updates the OpenSearch indexes, which must not change before a build is published.
void send_outputs(const std::vector<PlannedOutput>& outputs, const Reading& reading, const Call& call) {
  for (const PlannedOutput& output : outputs) {
    if (has_index(output)) write_output(reading, output.kind, "", call);
  }
}

BuildResult accept_stopped_build(const BuildOptions& options, const std::vector<PlannedOutput>& outputs,
                                 BuildFolder& folder, const Call& call) {
  if (!folder.stopped())
    fail("there is no stopped build to accept", "Run 'wikicrawl build' without --accept.");
  BuildResult result{.folder = folder.accept(SystemClock().unix_time(), options.keep)};
  log::info("published {}", result.folder);
  result.status = status_of(options.store);
  if (std::ranges::none_of(outputs, has_index)) return result;
  const auto store = open_store(options.store, Access::Read);
  const Reading reading(*store);
  if (is_of_this_corpus(Build(result.folder), *reading.snapshot)) {
    send_outputs(outputs, reading, call);
  } else {
    log::warn(
        "the store has changed since that build, so nothing is sent to OpenSearch before the next one.");
  }
  return result;
}

BuildResult make_build(const BuildOptions& options, const std::vector<PlannedOutput>& outputs,
                       BuildFolder& folder, const Call& call) {
  using End = BuildResult::End;
  CrawlOptions refresh = static_cast<const CrawlOptions&>(options);
  refresh.refresh = store_exists(options.store);
  if (!options.remember_max_degraded_percent) refresh.max_degraded_percent.reset();
  const CrawlResult crawled = run_crawl(refresh, call, options.max_degraded_percent);
  BuildResult result{.end = End::Stopped,
                     .blocked = crawled.end == CrawlResult::End::Blocked ? crawled.reason : "",
                     .status = crawled.status};
  if (crawled.end == CrawlResult::End::Stopped || call.should_stop()) return result;

  const auto store = open_store(options.store, Access::Read);
  const Reading reading(*store, options.max_degraded_percent);
  result.status = to_public(reading.status);
  call.watch(*reading.snapshot);
  Objections objections = write_draft(outputs, reading, options, folder, call);
  reading.snapshot->set_watcher({});  // What is published must be sent whole.
  if (call.should_stop() || (!objections.is_written && objections.checks.empty())) return result;
  if (objections.checks.empty()) {
    result.end = End::Published;
    result.folder = folder.publish(SystemClock().unix_time(), options.keep);
    log::info("published {}", result.folder);
    send_outputs(outputs, reading, call);
    return result;
  }
  result.end = End::NotPublished;
  if (objections.is_written) result.folder = folder.stop();
  result.failed_checks = std::move(objections.checks);
  result.likely_causes = std::move(objections.causes);
  return result;
}

}  // namespace

BuildOptions read_build_options(const std::string& config) {
  const ConfigFile file(config);
  OptionTable<BuildOptions> table = build_options();
  append(table, OptionTable<CrawlOptions>{path_option("store", &CrawlOptions::store, "DIR", ""),
                                          option("urls", &CrawlOptions::urls, "URL", "")});
  Arguments arguments;
  file.apply("build", flags_of(table), arguments);
  try {
    BuildOptions options = read_options(table, arguments);
    if (options.accept) fail_option("accept", "is for one reviewed build", "Remove it from the file.");
    if (!arguments.has("builds")) options.builds = file.builds_folder();
    options.outputs = file.outputs();
    return options;
  } catch (const Error& error) {
    throw located(error, arguments.origin(error.option()));
  }
}

BuildResult build(const BuildOptions& options, const Observer& observer) {
  const Call call(observer);
  const bool is_private = keep_crawl_private(options);
  const std::vector<PlannedOutput> outputs = plan_outputs(options);
  if (options.keep == 0) fail_option("keep", "0 would remove the new build too", "Give 1 or more.");
  BuildFolder folder(options.builds);
  if (is_private) {
    for (const std::filesystem::path& path : folder.all_builds()) make_private(path);
  }
  BuildResult result = (options.accept ? accept_stopped_build : make_build)(options, outputs, folder, call);
  result.warnings = call.warnings();
  return result;
}

}  // namespace wikicrawl
