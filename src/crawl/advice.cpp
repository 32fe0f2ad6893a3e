#include "crawl/advice.h"

#include <fmt/format.h>

namespace wikicrawl {

std::string advice_on_long_queue(const CrawlRecord& crawl, const Counters& counters) {
  constexpr std::uint64_t kLongQueue = 500;
  constexpr double kPagesInARequest = 50;
  constexpr Seconds kTypicalRequest{1};
  const CrawlSettings& settings = crawl.settings;
  const std::uint64_t pages = counters.queued - counters.rechecks + counters.stale_pages;
  if (pages < kLongQueue || settings.fetches_wikitext || settings.scope.max_depth != kNoDepthLimit ||
      settings.scope.links != LinkScope::Internal ||
      std::ranges::all_of(crawl.wikis, &std::string::empty, &Wiki::api_path))
    return "";
  const auto requests = static_cast<std::uint64_t>(static_cast<double>(pages) / kPagesInARequest) + 1;
  return fmt::format(
      "the {} queued take a request each, and at least {}. With --fetch wikitext they would take {} to the "
      "API, and about {}.",
      counted(pages, "page"), format_duration(settings.min_interval * static_cast<double>(pages)),
      counted(requests, "request"),
      format_duration(std::max(kTypicalRequest, settings.min_interval) * static_cast<double>(requests)));
}

std::string warning_of_full_refresh(const CrawlSettings& settings, const Wiki* wiki, std::uint64_t pages,
                                    Seconds interval) {
  const bool could_use_api = wiki != nullptr && !wiki->api_path.empty() && !settings.allow_api;
  return fmt::format(
      "the site does not tell what has changed, so this refresh asks for {}, oldest first, which takes at "
      "least {}. {}",
      counted(pages, "page"), format_duration(interval * static_cast<double>(pages)),
      could_use_api ? "With --allow-api it would ask only for the changes."
                    : "--max-time bounds each run, and the next goes on from there.");
}

}  // namespace wikicrawl
