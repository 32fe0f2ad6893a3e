#include "base/error.h"
#include "base/log.h"
#include "base/permissions.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"
#include "cli/downloads.h"
#include "cli/progress.h"
#include "cli/rendering.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "corpus/status.h"
#include "extract/language_choice.h"
#include "importing/importer.h"
#include "importing/library_dump.h"

namespace wikicrawl::cli {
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

void warn_unless_whole(const std::string& location) {
  const auto store = open_store(location, Access::Read);
  const Status status = read_status(*store, *store->snapshot());
  warn_if_incomplete(status);
  if (status.is_complete() && !status.caveat.empty())
    log::info("coverage is {}: {}", name_of(status.coverage), status.caveat);
  for (const std::string& note : status.notes) log::info("{}", note);
}

int import_and_render(const Arguments& arguments) {
  const CrawlOptions flags = read_crawl_flags(arguments);
  LanguageChoice(flags.only_lang.value_or("")).require_plausible("only-lang");
  std::optional<Strings> files = files_to_import(arguments);
  if (!files) return stop_exit_code();
  for (const std::string& file : *files) add_to_umask(denied_by(file));
  ProgressDisplay display;
  ImportJob options{{.store = flags.store,
                     .files = arguments.texts("file").value_or(Strings{}),
                     .dump_of = arguments.text("dump-of").value_or(""),
                     .url = arguments.text("url").value_or(""),
                     .whole_wiki = flags.whole_wiki,
                     .namespaces = flags.namespaces,
                     .namespace_names = flags.namespace_names,
                     .only_lang = flags.only_lang,
                     .variant = flags.variant,
                     .include_noindex = flags.include_noindex,
                     .max_degraded_percent = flags.max_degraded_percent,
                     .contact = flags.contact},
                    [] { return catch_stop_signals().load(); },
                    [&](const ImportProgress& progress) { display.show(progress_line(progress)); }};
  const Strings given = *files;
  const Strings libraries = take_library_dumps(*files, options);
  Strings failed;
  for (auto file = files->begin(); file != files->end(); ++file) {
    options.other_files = failed;
    options.other_files.insert(options.other_files.end(), file + 1, files->end());
    try {
      const ImportProgress result = import_file(*file, options);
      log::info("{} {}: {}.", result.finished ? "imported" : "stopped within", *file, summary_of(result));
      if (!result.finished) return stop_exit_code();
    } catch (const BadInputFile& error) {
      log::write(log::Level::Error, error.what());
      failed.push_back(*file);
    }
  }
  if (failed.empty()) remove_superseded_downloads(arguments, given);
  if (!failed.empty() && failed.size() == files->size()) return kExitError;
  for (const std::string& library : libraries) {
    const std::uint64_t modules = import_library(library, options);
    if (options.should_stop()) return stop_exit_code();
    log::info("imported {} as a library: {}.", library, counted(modules, "module"));
  }
  if (const int code = arguments.flag("no-render") ? kExitDone : render_and_report(flags.store);
      code != kExitDone)
    return code;
  warn_unless_whole(flags.store);
  return failed.empty() ? kExitDone : kExitError;
}

int run_import(const Arguments& arguments) {
  return run_with_server(arguments, [&] { return import_and_render(arguments); });
}

}  // namespace

Command import_command() {
  std::vector<Option> options{
      {"url", "URL", "The address of any page of the wiki, for a dump that names no site"},
      {"no-render", "", "Stop before running the dump's templates; 'wikicrawl reextract' does that later"}};
  for (const Option& option : crawl_flags()) {
    if (has(Strings{"namespace", "only-lang", "whole-wiki", "include-noindex", "max-degraded-percent",
                    "variant"},
            option.name))
      options.push_back(option);
  }
  std::ranges::move(listen_options(), std::back_inserter(options));
  std::ranges::move(download_options(), std::back_inserter(options));
  return {"import",
          "Read an XML dump, a ZIM file, Enterprise NDJSON or WARC into the store, from a file or a URL",
          {"file", "FILE", "", true},
          options,
          {"wikicrawl import --dump-of https://en.wiktionary.org --contact you@example.org",
           "wikicrawl import enwiktionary-latest-pages-articles-multistream.xml.bz2",
           "wikicrawl import - < site.warc.gz"},
          run_import};
}

}  // namespace wikicrawl::cli
