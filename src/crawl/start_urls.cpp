#include "crawl/start_urls.h"

#include "base/error.h"
#include "base/log.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

std::vector<UrlRecord> landings(const Frontier& frontier,
                                const std::function<bool(const Url&)>& wanted = nullptr) {
  const auto snapshot = frontier.snapshot();
  std::vector<UrlRecord> records;
  for (const std::string& url : frontier.crawl().start_urls) {
    if (!wanted || wanted(require_url(url)))
      records.push_back(snapshot->resolve_redirects(snapshot->find_url(url)));
  }
  return records;
}

std::string closed_message(const std::string& url, const std::string& reason) {
  return fmt::format(
      "the start URL {} may not be fetched: {}. Start from an open page, or ask the site's operators.", url,
      reason);
}

}  // namespace

std::string closed_start(const Frontier& frontier, SiteId site) {
  std::string message;
  // On loopback, a redirect to another port changes the site.
  const auto may_land_there = [&](const Url& url) {
    return hash64(rate_group_of(url)) == site ||
           frontier.crawl().sites.size() > frontier.crawl().start_urls.size();
  };
  for (const UrlRecord& record : landings(frontier, may_land_there)) {
    if (record.site != site) continue;
    const Decision decision = frontier.judge(require_url(record.url), Depth::start());
    if (decision.skip != SkipReason::Robots) return "";
    message = closed_message(record.url, decision.reason);
  }
  return message;
}

std::string fruitless_start(const Frontier& frontier) {
  std::string message;
  const std::vector<UrlRecord> records = landings(frontier);
  for (const UrlRecord& record : records) {
    const bool leads_nowhere = record.state == UrlState::Gone || record.skip == SkipReason::RedirectAway;
    if (leads_nowhere && records.size() > 1)
      log::warn("the start URL {} leads nowhere: {}", record.url, record.reason);
  }
  for (const UrlRecord& record : records) {
    if (record.skip == SkipReason::Robots) {
      message = closed_message(record.url, record.reason);
    } else if (record.skip == SkipReason::RedirectAway) {
      message = fmt::format(
          "the start URL {} leads nowhere: {}. If the wiki has moved there, start from that URL "
          "with a new --store.",
          record.url, record.reason);
    } else if (record.state != UrlState::Gone) {
      return "";
    }
  }
  if (message.empty() && frontier.pages() == 0) {
    fail("the start URL {} does not exist ({}). Check its spelling and letter case.", records[0].url,
         records[0].reason);
  }
  return message;
}

}  // namespace wikicrawl
