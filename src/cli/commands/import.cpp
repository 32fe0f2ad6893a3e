#include "cli/commands/commands.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "options/run_options.h"

namespace wikicrawl::cli {
namespace {

int run_import(const Arguments& arguments) {
  ImportOptions options = read_options(import_options(), arguments);
  options.store = store_location(arguments);
  options.files = arguments.texts("files");
  return run_attended(arguments, [&](const Observer& observer) {
    return import_files(options, observer).stopped ? stop_exit_code() : kExitDone;
  });
}

int run_reextract(const Arguments& arguments) {
  return run_attended(arguments, [&](const Observer& observer) {
    return reextract({store_location(arguments)}, observer).stopped ? stop_exit_code() : kExitDone;
  });
}

}  // namespace

Command import_command() {
  return {"import",
          "Read an XML dump, a ZIM file, Enterprise NDJSON or WARC into the store, from a file or a URL",
          {"files", "FILE", "", true},
          flags_of(import_options()) + listen_flags(),
          {"wikicrawl import --dump-of https://en.wiktionary.org --contact you@example.org",
           "wikicrawl import enwiktionary-latest-pages-articles-multistream.xml.bz2",
           "wikicrawl import - < site.warc.gz"},
          run_import};
}

Command reextract_command() {
  return {"reextract",
          "Finish an import's rendering, or else redo the extraction from the stored pages",
          {},
          listen_flags(),
          {"wikicrawl reextract"},
          run_reextract};
}

}  // namespace wikicrawl::cli
