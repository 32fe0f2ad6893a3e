#include "crawl/start_urls.h"

#include "base/error.h"
#include "base/log.h"
#include "engines/engines.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

UrlRecord resolved(const Snapshot& store, const std::string& url) {
  return store.resolve_redirects(store.find_url(url));
}

std::string closed_message(const std::string& url, const std::string& reason) {
  return fmt::format("the start URL {} may not be fetched: {}. {}, or ask the site's operators.", url, reason,
                     mediawiki_engine().looks_like_api(require_url(url))
                         ? "Add --allow-api if the site's API rules admit you"
                         : "Start from an open page");
}

}  // namespace

std::string why_start_is_closed(const Snapshot& store, const CrawlState& state, QueueId site) {
  std::string message;
  // A start URL can have redirected to another site only if the crawl has gained one.
  const bool has_gained_sites = state.crawl.sites.size() > state.crawl.start_urls.size();
  for (const std::string& url : state.crawl.start_urls) {
    if (!has_gained_sites && hash64(site_of(require_url(url))) != site) continue;
    const UrlRecord record = resolved(store, url);
    if (record.queue != site) continue;
    const Decision decision = state.judge(require_url(record.url), Depth::start());
    if (decision.skip != SkipReason::Robots) return "";
    message = closed_message(record.url, decision.reason);
  }
  return message;
}

std::string why_start_led_nowhere(const Snapshot& store, const CrawlState& state) {
  // A private wiki often leaves its main page open.
  if (!state.private_wikis.empty() && state.pages <= state.crawl.start_urls.size())
    return state.private_wikis.begin()->second;
  std::string message;
  std::vector<UrlRecord> records;
  for (const std::string& url : state.crawl.start_urls) records.push_back(resolved(store, url));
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
          "with a new --store. For single sign-on, see --cookies.",
          record.url, record.reason);
    } else if (record.state != UrlState::Gone) {
      return "";
    }
  }
  if (message.empty() && state.pages == 0) {
    fail(fmt::format("the start URL {} does not exist ({})", records[0].url, records[0].reason),
         "Check its spelling and letter case.");
  }
  return message;
}

}  // namespace wikicrawl
