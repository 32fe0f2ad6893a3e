#include "wikicrawl/import.h"

#include <filesystem>

#include "base/parallel.h"
#include "download/polite_client.h"
#include "extract/language_choice.h"
#include "importing/forecast.h"
#include "importing/library_dump.h"
#include "library/downloads.h"
#include "library/render_job.h"
#include "store/disk_use.h"
#include "store/privacy.h"

namespace wikicrawl {
namespace {

std::string summary_of(const ImportProgress& progress) {
  std::string line = counted(progress.pages, "page") + ", " + counted(progress.redirects, "redirect");
  if (progress.removed > 0) line += "; removed " + counted(progress.removed, "page") + " that it lacks";
  for (const auto& [why, count] : progress.passed_over)
    line += fmt::format("; skipped {} {}", with_commas(count), why);
  return line;
}

std::string progress_line(const ImportProgress& progress) {
  constexpr std::uint64_t kMegabyte = 1'000'000;
  std::string line = with_commas(progress.bytes_read / kMegabyte) + " MB";
  if (progress.bytes_total > 0) {
    line += fmt::format(" of {} ({}%)", with_commas(progress.bytes_total / kMegabyte),
                        progress.bytes_read * 100 / progress.bytes_total);
  }
  return line + ", " + counted(progress.pages, "page");
}

/// A pipe or a missing file counts as empty.
std::uint64_t size_of_files(const Strings& paths) {
  std::uint64_t bytes = 0;
  for (const std::string& path : paths) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    bytes += failure ? 0 : size;
  }
  return bytes;
}

/// One call of import_files(), from the downloads to the rendering.
class Import {
 public:
  Import(const ImportOptions& options, const Call& call)
      : call_(call),
        job_{options, call.stop_check(), [this](const ImportProgress& progress) { report(progress); }} {}

  /// Returns false if it was stopped.
  bool run() {
    const Strings given = files_to_import(job_, call_);
    for (const std::string& file : given) add_to_umask(denied_by(file));
    Strings files = given;
    const Strings libraries = take_library_dumps(files, job_);
    for (auto file = files.begin(); file != files.end(); ++file) {
      if (!import_one(*file, {file + 1, files.end()})) return false;
    }
    if (failed_.empty()) remove_superseded_downloads(job_, given);
    if (first_failure && failed_.size() == files.size()) throw Error(*first_failure);
    for (const std::string& library : libraries) {
      const std::uint64_t modules = import_library(library, job_);
      if (call_.should_stop()) return false;
      log::info("imported {} as a library: {}.", library, counted(modules, "module"));
    }
    return job_.no_render || !run_rendering(job_.store, call_).stopped;
  }

  ImportResult result;
  std::optional<Error> first_failure;

 private:
  void report(const ImportProgress& progress) {
    call_.report(
        {Progress::Stage::Importing, progress.bytes_read, progress.bytes_total, progress_line(progress)});
    if (has_forecast_) return;
    const std::optional<DiskUse> disk = disk_use_of(job_.store);
    const auto forecast =
        forecaster_.value().observe(progress, SystemClock().now(), disk ? disk->store_bytes : 0);
    if (!forecast) return;
    has_forecast_ = true;
    if (disk) forecast->require_room(disk->free_bytes);
    if (forecast->reading + forecast->rendering >= Seconds(60)) log::info("{}", forecast->text());
  }

  bool import_one(const std::string& file, const Strings& later_files) try {
    job_.other_files = failed_;
    job_.other_files.insert(job_.other_files.end(), later_files.begin(), later_files.end());
    forecaster_.emplace(size_of_files(later_files), !job_.no_render, core_count());
    const ImportProgress done = import_file(file, job_);
    log::info("{} {}: {}.", done.finished ? "imported" : "stopped within", file, summary_of(done));
    result.pages += done.pages;
    result.redirects += done.redirects;
    result.removed += done.removed;
    return done.finished;
  } catch (const BadInputFile& error) {
    // The first failure is thrown at the end, which may be hours away.
    if (first_failure || !later_files.empty()) log::write(log::Level::Warning, error.what());
    if (!first_failure) first_failure = error;
    failed_.push_back(file);
    return true;
  }

  const Call& call_;
  ImportJob job_;
  Strings failed_;
  std::optional<Forecaster> forecaster_;  ///< For the current file.
  bool has_forecast_ = false;
};

}  // namespace

ImportResult import_files(const ImportOptions& options, const Observer& observer) {
  const Call call(observer);
  keep_private(options.store);
  LanguageChoice(options.only_lang.value_or("")).require_plausible("only-lang");
  Import job(options, call);
  ImportResult& result = job.result;
  try {
    result.stopped = !job.run();
  } catch (const DownloadStopped&) {
    log::info("stopped. Run the same command again to go on with the download.");
    result.stopped = true;
  }
  const CorpusStatus& status = result.status = status_of(options.store);
  if (!result.stopped) {
    call.warn_if_incomplete(status);
    if (status.complete && !status.caveat.empty())
      log::info("coverage is {}: {}", status.coverage, status.caveat);
    for (const std::string& note : status.notes) log::info("{}", note);
    if (job.first_failure) throw Error(*job.first_failure);
  }
  result.warnings = call.warnings();
  return result;
}

}  // namespace wikicrawl
