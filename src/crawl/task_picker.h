#pragma once

#include "crawl/crawl_state.h"
#include "crawl/dependencies.h"
#include "crawl/rate_group.h"

namespace wikicrawl {

/// Picks what a site is to be asked for next. On the way it rejects the queued URLs that the rules have
/// come to exclude.
class TaskPicker {
 public:
  TaskPicker(const CrawlDependencies& world, CrawlState& state)
      : world_(world), state_(state), pipeline_(std::make_shared<PagePipeline>(state.crawl.settings)) {}

  /// Picks the site's next task, in this order: a robots.txt that a refresh waits for, a login that the
  /// others need, a probe, a listing that is due, a page.
  std::optional<Task> next(const RateGroup& group, Site& site, Instant now);

 private:
  std::optional<Task> next_in_queue(const RateGroup& group, Site& site, Instant now);
  /// Returns whether robots.txt allows the login. It blocks the site if not, as the next functions do.
  [[nodiscard]] bool may_log_in_at(const Url& url, bool is_api, Site& site) const;
  [[nodiscard]] bool route(PageRequest& page, Site& site) const;
  /// Returns whether the change list is still being read, and may show that the page is to be held back.
  [[nodiscard]] bool awaits_changes(const UrlRecord& page) const;
  /// Blocks the site once a request of a refresh has failed too often in this run.
  [[nodiscard]] bool may_try_again(const UrlRecord& listing, Site& site);
  [[nodiscard]] std::optional<RobotsTask> awaited_robots(const Site& site, Instant now) const;
  [[nodiscard]] ListingTask listing_task(const UrlRecord& queued, Url url) const;
  [[nodiscard]] PageTask page_task(const UrlRecord& queued, Url url) const;
  /// Returns the wiki through whose API the page is to be fetched, or null.
  [[nodiscard]] const Wiki* wiki_for_text(const UrlRecord& queued, const Url& url) const;
  /// Returns a request for the wikitext of queued pages. Nothing if the API is closed, which blocks the site.
  [[nodiscard]] std::optional<Task> text_task(const Wiki& wiki, const UrlRecord& first, Site& site,
                                              bool is_due) const;
  /// Returns the result that the URL gets with no request, if any.
  [[nodiscard]] std::optional<FetchResult> check(const UrlRecord& queued, const Url& url) const;
  [[nodiscard]] Decision judge(const UrlRecord& queued, const Url& url) const;

  const CrawlDependencies& world_;
  CrawlState& state_;
  std::shared_ptr<const PagePipeline> pipeline_;
  std::map<UrlId, std::uint32_t> attempts_before_run_;  ///< Of the listings' URLs that have failed.
};

}  // namespace wikicrawl
