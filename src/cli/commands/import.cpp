#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"
#include "cli/progress.h"
#include "cli/stop_signals.h"
#include "extract/language_choice.h"
#include "importing/importer.h"

namespace wikicrawl::cli {
namespace {

std::string summary_of(const ImportProgress& progress) {
  std::string line = counted(progress.pages, "page") + ", " + counted(progress.redirects, "redirect");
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

int run(const Arguments& arguments) {
  const auto files = arguments.texts("file");
  if (!files) fail_usage("import needs a file, or - for standard input. Run 'wikicrawl import FILE'.");
  const CrawlRequest flags = read_crawl_flags(arguments);
  LanguageChoice(flags.only_lang.value_or("")).require_plausible("--only-lang");
  ProgressDisplay display;
  const ImportOptions options{flags.store,
                              arguments.text("url").value_or(""),
                              flags.namespace_choice(),
                              flags.only_lang,
                              catch_stop_signals(),
                              [&](const ImportProgress& progress) { display.show(progress_line(progress)); }};
  for (const std::string& file : *files) {
    const ImportProgress result = import_file(file, options);
    log::info("{} {}: {}.", result.finished ? "imported" : "stopped within", file, summary_of(result));
    if (!result.finished) return stop_exit_code();
  }
  return kExitDone;
}

}  // namespace

Command import_command() {
  std::vector<Option> options{
      {"url", "URL", "The address of any page of the wiki, for a dump that names no site"}};
  for (const Option& option : crawl_flags()) {
    if (option.name == "namespace" || option.name == "only-lang") options.push_back(option);
  }
  return {"import",
          "Read an XML dump, Enterprise NDJSON or WARC into the store",
          {"file", "FILE", "", true},
          options,
          {"wikicrawl import enwiktionary-latest-pages-articles-multistream.xml.bz2",
           "wikicrawl import - < site.warc.gz"},
          run};
}

}  // namespace wikicrawl::cli
