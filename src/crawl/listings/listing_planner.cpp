#include "crawl/listings/listing_planner.h"

#include "crawl/listings/titles_file.h"
#include "engines/wikis.h"
#include "frontier/edit_age.h"
#include "frontier/index_delay.h"
#include "frontier/review.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

/// Starts a refresh. The listing runs of an unfinished refresh count for the next one, or a long one would
/// never end.
void begin_refresh(ChangeFeed& feed, const Counters& counters, std::int64_t unix_time) {
  if (feed.refresh == RefreshStage::Done) {
    feed.run_before_refresh = counters.last_run;
    feed.refresh_began_here_at = unix_time;
  }
  feed.refresh = RefreshStage::Begun;
}

bool holds(const std::set<QueueId>& held, const std::string& url) {
  return held.contains(hash64(site_of(require_url(url))));
}

/// Returns the origin of the wiki that --titles refers to. Bare titles belong to the first start URL that is
/// on a wiki. Nothing until that is known.
std::optional<std::string> origin_for_titles(CrawlTransaction& txn, const CrawlRecord& crawl,
                                             const Strings& waiting) {
  std::optional<std::string> other;
  for (const std::string& url : crawl.start_urls) {
    std::string origin = require_url(txn.store.resolve_redirects(txn.store.find_url(url)).url).origin();
    if (has(waiting, origin)) return std::nullopt;
    if (txn.listings.find_feed(origin) == nullptr) continue;
    if (wiki_at_origin(crawl.wikis, origin) != nullptr) return origin;
    other = std::move(origin);
  }
  return other;
}

}  // namespace

void ListingPlanner::begin_run(CrawlTransaction& txn, const CrawlSettings& before, const CrawlSettings& now,
                               bool refresh_is_under_way, std::int64_t unix_time) {
  const bool begins_refresh = refresh_ && !refresh_is_under_way;
  const bool rules_changed = before.allow_api != now.allow_api || before.agent != now.agent ||
                             listing_subject(before) != listing_subject(now);
  const auto allow_retry = [&](ListingRun& run) {
    if (run.state == SourceState::Failed && (!run.is_closed || rules_changed || begins_refresh))
      run.state = SourceState::Idle;
  };
  // New pages go unnoticed while the scope is narrow, so an earlier listing of all pages no longer counts.
  const bool is_narrow = !now.categories.empty() || now.scope.max_depth != kNoDepthLimit;
  for (PageListing* listing : all_of_type<PageListing>(txn.counters.sources)) {
    allow_retry(listing->run);
    if (listing->run.state == SourceState::Running) resumed_runs_.insert(listing->run.number);
    if (is_narrow && !lists_categories(listing->kind)) listing->is_complete = false;
  }
  for (ChangeFeed* feed : all_of_type<ChangeFeed>(txn.counters.sources)) {
    allow_retry(feed->run);
    if (begins_refresh) begin_refresh(*feed, txn.counters, unix_time);
  }
  if (begins_refresh) {
    retry(txn, UrlState::Failed);
    retry(txn, UrlState::Missing);
    retry_behind(txn);
    queue_held_changes(txn);
  } else {
    retry_delayed(txn, now.includes_noindex, unix_time);
  }
  if (now.scope.links == LinkScope::Follow && (begins_refresh || before.contact != now.contact))
    retry_unreachable(txn);
}

Strings ListingPlanner::register_sites(CrawlTransaction& txn, const CrawlRecord& crawl,
                                       const std::set<QueueId>& held) const {
  Strings waiting;
  for (const std::string& url : crawl.start_urls) {
    if (!holds(held, url) && txn.listings.find_feed(require_url(url).origin()) != nullptr) continue;
    const UrlRecord start = txn.store.resolve_redirects(txn.store.find_url(url));
    const std::string origin = require_url(start.url).origin();
    if (start.state == UrlState::Queued && !start.conditional) {
      const auto head = txn.store.page(start.url);
      if (!head || is_imported(head->source)) add_once(waiting, origin);
    }
    const bool has_responded =
        start.state == UrlState::Stored || start.unconfirmed_reason == MissingReason::IndexDelay ||
        (start.state == UrlState::Gone && start.unconfirmed_reason == MissingReason::None &&
         wiki_at_origin(crawl.wikis, origin) != nullptr) ||
        (start.state == UrlState::Skipped && start.answered && start.skip != SkipReason::RedirectAway);
    if (!has_responded || txn.listings.find_feed(origin) != nullptr) continue;
    ChangeFeed& feed = txn.listings.feed(origin);
    feed.since = start.answered_at;
    if (refresh_) begin_refresh(feed, txn.counters, refresh_->unix_time);
  }
  return waiting;
}

bool ListingPlanner::advance(CrawlTransaction& txn, const CrawlRecord& crawl, const RobotsCache& robots,
                             const std::set<QueueId>& held, std::int64_t unix_time) {
  const Strings waiting = register_sites(txn, crawl, held);
  std::vector<ChangeFeed*> feeds = all_of_type<ChangeFeed>(txn.counters.sources);
  std::erase_if(feeds, [&](const ChangeFeed* feed) { return has(waiting, feed->origin); });

  for (PageListing* listing : all_of_type<PageListing>(txn.counters.sources)) {
    ListingRun& run = listing->run;
    if (run.state == SourceState::Failed && !run.is_closed && resumed_runs_.contains(run.number))
      run.state = SourceState::Idle;
  }

  awaiting_robots_.clear();
  for (ChangeFeed* feed : feeds) {
    if (!holds(held, feed->origin)) continue;
    if (feed->refresh != RefreshStage::Done && robots.rules(require_url(feed->origin)) == nullptr) {
      awaiting_robots_.push_back(feed->origin);
    } else {
      SitePlanner(txn, crawl, *feed, refresh_, reported_failures_, unix_time).start_what_is_due();
    }
  }

  // Titles wait for the API's site info, which tells whether the wiki capitalises them.
  const auto awaits_site_info = [](const PageListing& listing) {
    return listing.kind == SourceKind::Api && listing.run.state == SourceState::Running &&
           listing.run.began_at == 0;
  };
  if (find_source<PageListing>(txn.counters.sources, awaits_site_info) != nullptr) return false;
  const auto has_pieces = [](const TitleFile& file) { return file.pieces_left > 0; };
  const auto origin = find_source<TitleFile>(txn.counters.sources, has_pieces) != nullptr
                          ? origin_for_titles(txn, crawl, waiting)
                          : std::nullopt;
  return origin && queue_saved_titles(txn, *origin, crawl);
}

}  // namespace wikicrawl
