#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"

namespace wikicrawl::cli {
namespace {

int run_crawl(const Arguments& arguments) {
  CrawlOptions options = read_crawl_flags(arguments);
  if (options.urls.empty() && options.sites.empty() && !arguments.flag("resume")) {
    fail_usage("there is nothing to crawl",
               "Give a start URL, or --resume to continue the crawl in the store.");
  }
  return run_attended(std::move(options), arguments);
}

}  // namespace

Command crawl_command() {
  std::vector<Option> options = crawl_flags();
  options.insert(options.begin(), {"resume", "", "Continue with the remembered URLs and settings"});
  return {"crawl",
          "Start a crawl, or continue it",
          {"urls", "URL", "", true},
          options,
          {"wikicrawl https://en.wiktionary.org/wiki/seed --contact you@example.org",
           "wikicrawl --resume --max-time 8h"},
          run_crawl};
}

}  // namespace wikicrawl::cli
