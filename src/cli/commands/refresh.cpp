#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"

namespace wikicrawl::cli {
namespace {

int run_refresh(const Arguments& arguments) {
  CrawlOptions options = read_crawl_flags(arguments);
  options.refresh = true;
  return run_attended(std::move(options), arguments);
}

}  // namespace

Command refresh_command() {
  return {"refresh",
          "Bring the store up to date with the wiki",
          {},
          refresh_flags(),
          {"wikicrawl refresh", "wikicrawl refresh --allow-api --max-age 90d --max-time 2h"},
          run_refresh};
}

}  // namespace wikicrawl::cli
