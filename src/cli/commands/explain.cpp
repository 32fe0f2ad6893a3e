#include "base/error.h"
#include "cli/commands/commands.h"
#include "options/run_options.h"
#include "wikicrawl/json.h"

namespace wikicrawl::cli {
namespace {

void write_text(const Explanation& explanation, Output& output) {
  const auto row = [&](std::string_view name, const std::string& value) {
    output.write_line(printable(fmt::format("{:13}{}", name, value)));
  };
  row("URL", explanation.url);
  row("Allowed", (explanation.allowed ? "yes: " : "no: ") + explanation.reason);
  row("robots.txt", explanation.robots);
  row("So far", explanation.history);
  if (explanation.depth) row("Depth", std::to_string(*explanation.depth));
  if (!explanation.linked_from.empty()) row("Linked from", explanation.linked_from);
}

int run_explain(const Arguments& arguments) {
  const auto url = arguments.text("address");
  if (!url) fail_usage("explain needs a URL", "Run 'wikicrawl explain URL'.");
  CrawlOptions options = read_options(crawl_options(), arguments);
  options.store = store_location(arguments);
  const Explanation found = explain(*url, options, arguments.text("robots").value_or(""));
  print(arguments, [&](Output& output) {
    arguments.flag("json") ? output.write_line(to_json(found)) : write_text(found, output);
  });
  return kExitDone;
}

}  // namespace

Command explain_command() {
  Flags flags{{"robots", "FILE", "A copy of the site's robots.txt, in place of the stored one", false, true},
              json_flag(),
              output_flag()};
  const Strings rules{"agent", "contact", "include", "exclude", "namespace", "max-depth", "allow-api"};
  std::ranges::copy_if(crawl_options(), std::back_inserter(flags),
                       [&](const Flag& flag) { return has(rules, flag.name); });
  return {"explain",
          "Say whether a URL would be fetched, which rule decides, and what happened to it",
          {"address", "URL"},
          flags,
          {"wikicrawl explain https://en.wiktionary.org/wiki/Talk:seed",
           "wikicrawl explain https://example.org/w/api.php --robots robots.txt --json"},
          run_explain};
}

}  // namespace wikicrawl::cli
