#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "cli/suggestions.h"
#include "options/run_options.h"

namespace wikicrawl::cli {
namespace {

int crawl_and_report(CrawlOptions options, const Arguments& arguments) {
  options.store = store_location(arguments);
  return run_attended(arguments, [&](const Observer& observer) {
    const CrawlResult result = crawl(options, observer);
    if (result.end == CrawlResult::End::Stopped) return stop_exit_code();
    if (result.end == CrawlResult::End::Complete && result.totals.failed > 0) return kExitGivenUp;
    if (result.end != CrawlResult::End::Blocked) return kExitDone;
    log::write(log::Level::Error, result.reason);
    return kExitBlocked;
  });
}

int run_crawl(const Arguments& arguments) {
  CrawlOptions options = read_options(crawl_options(), arguments);
  options.urls = arguments.texts("urls");
  reject_dumps_as_urls(options.urls, arguments.text("store"));
  if (options.urls.empty() && options.sites.empty() && !arguments.flag("resume"))
    fail_usage("there is nothing to crawl",
               "Give a start URL, or --resume to continue the crawl in the store.");
  return crawl_and_report(std::move(options), arguments);
}

int run_refresh(const Arguments& arguments) {
  CrawlOptions options = read_options(refresh_options(), arguments);
  options.refresh = true;
  return crawl_and_report(std::move(options), arguments);
}

}  // namespace

Command crawl_command() {
  return {"crawl",
          "Start a crawl, or continue it",
          {"urls", "URL", "", true},
          Flags{{"resume", "", "Continue with the remembered URLs and settings"}} +
              flags_of(crawl_options()) + listen_flags(),
          {"wikicrawl https://en.wiktionary.org/wiki/seed --contact you@example.org",
           "wikicrawl --resume --max-time 8h"},
          run_crawl};
}

Command refresh_command() {
  return {"refresh",
          "Bring the store up to date with the wiki",
          {},
          flags_of(refresh_options()) + listen_flags(),
          {"wikicrawl refresh", "wikicrawl refresh --allow-api --max-age 90d --max-time 2h"},
          run_refresh};
}

}  // namespace wikicrawl::cli
