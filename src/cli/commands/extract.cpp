#include "base/error.h"
#include "cli/commands/commands.h"
#include "wikicrawl/json.h"

namespace wikicrawl::cli {
namespace {

int run_extract(const Arguments& arguments) {
  const auto path = arguments.text("file");
  const auto url = arguments.text("url");
  if (!path || !url)
    fail_usage("extract needs a saved page and its address", "Run 'wikicrawl extract FILE --url URL'.");
  const std::string json = to_json(extract_file(*path, *url));
  Output output(output_path(arguments));
  output.write_line(json);
  output.finish();
  return kExitDone;
}

}  // namespace

Command extract_command() {
  return {"extract",
          "Turn one saved page into one JSON object, with no store and no network",
          {"file", "FILE"},
          {{"url", "URL", "Where the page came from (required)"}, output_flag()},
          {"wikicrawl extract seed.html --url https://en.wiktionary.org/wiki/seed"},
          run_extract};
}

}  // namespace wikicrawl::cli
