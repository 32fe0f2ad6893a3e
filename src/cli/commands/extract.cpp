#include "base/compression.h"
#include "base/error.h"
#include "base/files.h"
#include "cli/commands/commands.h"
#include "exporting/records.h"
#include "extract/extractor.h"

namespace wikicrawl::cli {
namespace {

std::string read_page(const std::string& path) {
  std::string bytes = read_file(path);
  if (!is_gzip(bytes)) return bytes;
  Inflated page = inflate(bytes, kMaxBodyBytes);
  if (page.status != Inflated::Status::Ok) {
    fail_input(fmt::format("{} is a gzip file that is truncated, damaged or over {} MiB", path,
                           kMaxBodyBytes >> 20U),
               "Save the page again.");
  }
  return std::move(page.bytes);
}

int run_extract(const Arguments& arguments) {
  const auto path = arguments.text("file");
  const auto url = arguments.text("url");
  if (!path || !url)
    fail_usage("extract needs a saved page and its address", "Run 'wikicrawl extract FILE --url URL'.");
  const Url address = require_url(*url);
  const ParsedPage parsed = parse_page(read_page(*path), "", address, "wikicrawl");
  Output output(output_path(arguments));
  output.write_line(
      extraction_json({to_public(parsed.article.page), urls_of(parsed.links), parsed.article.entries})
          .compact());
  output.finish();
  return kExitDone;
}

}  // namespace

Command extract_command() {
  return {"extract",
          "Turn one saved page into one JSON object, with no store and no network",
          {"file", "FILE", ""},
          {{"url", "URL", "Where the page came from (required)"}, output_option()},
          {"wikicrawl extract seed.html --url https://en.wiktionary.org/wiki/seed"},
          run_extract};
}

}  // namespace wikicrawl::cli
