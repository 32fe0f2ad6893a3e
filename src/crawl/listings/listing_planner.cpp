#include "crawl/listings/listing_planner.h"

#include "crawl/listings/titles_file.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

/// The listing runs of an unfinished refresh count for the next one, or a long one would never end.
void begin_refresh(ChangeFeed& feed, const Counters& counters) {
  if (feed.refresh == RefreshStage::Done) feed.run_before_refresh = counters.last_run;
  feed.refresh = RefreshStage::Begun;
}

}  // namespace

void ListingPlanner::begin_run(Ledger& ledger, const CrawlSettings& before, const CrawlSettings& now,
                               bool refresh_is_under_way) const {
  const bool begins_refresh = refresh_ && !refresh_is_under_way;
  const bool rules_changed = before.allow_api != now.allow_api || before.agent != now.agent ||
                             listing_subject(before) != listing_subject(now);
  const auto allow_retry = [&](ListingRun& run) {
    if (run.state == SourceState::Failed && (!run.is_closed || rules_changed || begins_refresh))
      run.state = SourceState::Idle;
  };
  // New pages go unnoticed while the scope is narrow, so an earlier listing of all pages no longer counts.
  const bool is_narrow = !now.categories.empty() || now.scope.max_depth != kNoDepthLimit;
  for (PageListing* listing : all_of_type<PageListing>(ledger.counters().sources)) {
    allow_retry(listing->run);
    if (is_narrow && !lists_categories(listing->kind)) listing->is_complete = false;
  }
  for (ChangeFeed* feed : all_of_type<ChangeFeed>(ledger.counters().sources)) {
    allow_retry(feed->run);
    if (begins_refresh) begin_refresh(*feed, ledger.counters());
  }
  if (begins_refresh) ledger.retry(UrlState::Failed);
  if (now.scope.links == LinkScope::Follow && (begins_refresh || before.contact != now.contact))
    ledger.retry_unreachable();
}

bool ListingPlanner::holds(const std::string& url) const {
  return sites.contains(hash64(rate_group_of(require_url(url))));
}

Strings ListingPlanner::register_sites(Transaction& transaction, Ledger& ledger, ListingState& listings,
                                       const CrawlRecord& crawl) const {
  Strings waiting;
  for (const std::string& url : crawl.start_urls) {
    if (!holds(url) && listings.find_feed(require_url(url).origin()) != nullptr) continue;
    const UrlRecord start = transaction.resolve_redirects(transaction.find_url(url));
    const std::string origin = require_url(start.url).origin();
    if (start.state == UrlState::Queued && !start.conditional) {
      const auto head = transaction.page(start.url);
      if (!head || head->source != Provenance::Crawl) add_once(waiting, origin);
    }
    const bool has_responded =
        start.state == UrlState::Stored ||
        (start.state == UrlState::Skipped && start.answered && start.skip != SkipReason::RedirectAway);
    if (!has_responded || listings.find_feed(origin) != nullptr) continue;
    ChangeFeed& feed = listings.feed(origin);
    feed.since = start.answered_at;
    if (refresh_) begin_refresh(feed, ledger.counters());
  }
  return waiting;
}

bool ListingPlanner::advance(Transaction& transaction, Ledger& ledger, ListingState& listings,
                             const CrawlRecord& crawl, const RobotsCache& robots) {
  const Strings waiting = register_sites(transaction, ledger, listings, crawl);
  std::vector<ChangeFeed*> feeds = all_of_type<ChangeFeed>(ledger.counters().sources);
  std::erase_if(feeds, [&](const ChangeFeed* feed) { return has(waiting, feed->origin); });

  awaiting_robots_.clear();
  for (ChangeFeed* feed : feeds) {
    if (!holds(feed->origin)) continue;
    if (feed->refresh != RefreshStage::Done && robots.rules(require_url(feed->origin)) == nullptr) {
      awaiting_robots_.push_back(feed->origin);
    } else {
      SitePlanner(transaction, ledger, listings, crawl, *feed, refresh_, reported_failures_)
          .start_what_is_due();
    }
  }

  // Titles wait for the API's site info, which tells whether the wiki capitalises them.
  const auto awaits_site_info = [](const PageListing& listing) {
    return listing.kind == SourceKind::Api && listing.run.state == SourceState::Running &&
           listing.run.began_at == 0;
  };
  return !feeds.empty() && holds(feeds[0]->origin) &&
         find_source<PageListing>(ledger.counters().sources, awaits_site_info) == nullptr &&
         queue_saved_titles(transaction, ledger, listings, feeds[0]->origin, crawl);
}

}  // namespace wikicrawl
