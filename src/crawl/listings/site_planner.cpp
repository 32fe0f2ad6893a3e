#include "crawl/listings/site_planner.h"

#include "corpus/listing_failure.h"
#include "corpus/page_selection.h"
#include "crawl/advice.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "frontier/listed_pages.h"
#include "frontier/template_changes.h"
#include "frontier/text_requests.h"
#include "model/rate_group.h"
#include "robots/robots_txt.h"

namespace wikicrawl {

SitePlanner::SitePlanner(CrawlTransaction& txn, const CrawlRecord& crawl, ChangeFeed& feed,
                         const std::optional<RefreshOptions>& refresh, StringSet& reported,
                         std::int64_t unix_time)
    : txn_(txn),
      settings_(crawl.settings),
      feed_(feed),
      origin_(feed.origin),
      wiki_(wiki_at_origin(crawl.wikis, origin_)),
      refresh_(refresh),
      reported_(reported),
      unix_time_(unix_time) {}

void SitePlanner::start_what_is_due() {
  // A run can end as soon as it starts, so go on until one is running or none is due.
  while (!is_listing() && (start_first_listing() || advance_refresh())) {
  }
  if (txn_.counters.wanted_texts == 0 || is_listing()) return;
  if (has_open_api(txn_.counters.sources, feed_)) {
    queue_wanted_texts(txn_, origin_);
  } else if (reported_.insert(origin_ + " readers").second) {
    queue_readers_of_wanted_articles();
  }
}

/// Queues the pages that include an article which the store lacks as wikitext. Without an API, only the wiki
/// can render a page that includes an article which is stored as HTML.
void SitePlanner::queue_readers_of_wanted_articles() {
  if (wiki_ == nullptr || settings_.fetches_wikitext || txn_.counters.rendering.degraded() == 0) return;
  std::set<InputHash> wanted;
  txn_.store.for_each_in_state(UrlState::Wanted, [&](const UrlRecord& record) {
    if (const auto address = engine_of(*wiki_).address_of(*wiki_, require_url(record.url)))
      wanted.insert(hash_of_page(0, address->title));
  });
  std::vector<UrlId> ids;
  txn_.store.scan_pages([&](const PageHead& head) {
    if (!head.rendering.is_degraded || !head.url.starts_with(origin_ + "/")) return;
    const auto is_wanted = [&](InputHash read) { return wanted.contains(read); };
    if (std::ranges::any_of(txn_.store.article(head).all_reads(), is_wanted)) ids.push_back(head.id);
  });
  recheck(ids);
}

void SitePlanner::recheck(const std::vector<UrlId>& ids) {
  for (const UrlId id : ids) {
    if (const UrlRecord record = txn_.store.url(id); record.state == UrlState::Stored)
      txn_.queue.recheck(record);
  }
}

bool SitePlanner::is_listing() const {
  const auto is_running = [&](const auto& listing) {
    return listing.origin == origin_ && listing.run.state == SourceState::Running;
  };
  return is_running(feed_) || find_source<PageListing>(txn_.counters.sources, is_running) != nullptr;
}

bool SitePlanner::is_revalidating() const {
  const auto is_no_recheck = [&](UrlId id) {
    const UrlRecord record = txn_.store.url(id);
    return !record.conditional || !record.url.starts_with(origin_ + "/");
  };
  return txn_.counters.rechecks > 0 &&
         txn_.store.first_queued(hash64(site_of(require_url(origin_))), is_no_recheck) != 0;
}

std::optional<SourceKind> SitePlanner::own_listing() const {
  return wiki_ != nullptr ? engine_of(*wiki_).own_listing(*wiki_) : std::nullopt;
}

bool SitePlanner::has_compared(SourceKind kind) const {
  // A listing stands in for a change list that failed only if it began later.
  const bool changes_failed = feed_.run.state == SourceState::Failed && !feed_.run.is_closed;
  const auto last_too_early = std::max(feed_.run_before_refresh, changes_failed ? feed_.run.number : 0);
  const PageListing* listing = txn_.listings.find_listing(origin_, kind);
  return listing != nullptr && listing->run.number > last_too_early &&
         (kind != SourceKind::Api || !feed_.needs_comparison) && listing->run.state == SourceState::Done;
}

/// Returns whether all pages are to be compared with the wiki. The change list does not show every deletion,
/// so all pages are compared at least monthly.
bool SitePlanner::comparison_is_due(SourceKind kind) const {
  constexpr std::int64_t kLongestGap = 27 * 86400;
  const PageListing* listing = txn_.listings.find_listing(origin_, kind);
  if (kind == SourceKind::Api && feed_.needs_comparison) return true;
  return listing != nullptr &&
         std::max(unix_time_ - listing->started_here_at, feed_.since - listing->since) >= kLongestGap;
}

std::vector<ListingUrl> SitePlanner::sitemaps() const {
  std::vector<ListingUrl> urls;
  const RobotsTxt robots(txn_.store.robots(origin_).value_or(RobotsRecord{}).text, settings_.agent);
  for (const std::string& text : robots.sitemaps()) {
    if (const auto url = require_url(origin_).resolve(text))
      urls.push_back({url->str(), ListingKind::Sitemap});
  }
  return urls.empty() && wiki_ != nullptr ? engine_of(*wiki_).first_urls(*wiki_, {SourceKind::Sitemap})
                                          : urls;
}

bool SitePlanner::is_usable(SourceKind kind) {
  const PageListing* listing = txn_.listings.find_listing(origin_, kind);
  if (listing == nullptr && kind != SourceKind::Changes) return true;
  const ListingRun& run = listing != nullptr ? listing->run : feed_.run;
  if (run.state != SourceState::Failed) return true;
  if (reported_.insert(origin_ + " " + source_key(kind)).second) {
    const char* next =
        kind == SourceKind::CategoryPages ? "" : " Falling back to the next way of finding pages.";
    txn_.log_lines.emplace_back(run.is_closed ? log::Level::Info : log::Level::Warning,
                                describe_failure(kind, run, own_listing() == SourceKind::Api) + next);
  }
  return false;
}

std::optional<SourceKind> SitePlanner::best_listing() {
  if (!settings_.categories.empty()) {
    if (own_listing() == SourceKind::Api && is_usable(SourceKind::ApiCategories))
      return SourceKind::ApiCategories;
    if (is_usable(SourceKind::CategoryPages)) return SourceKind::CategoryPages;
    return std::nullopt;
  }
  if (settings_.scope.max_depth != kNoDepthLimit) return std::nullopt;  // A listed page has no depth.
  if (const auto own = own_listing(); own && is_usable(*own)) return own;
  if (is_usable(SourceKind::Sitemap) && !sitemaps().empty()) return SourceKind::Sitemap;
  return std::nullopt;
}

void SitePlanner::start(SourceKind kind, bool compares) {
  PageListing& listing = txn_.listings.listing(origin_, kind);
  if (listing.subject != listing_subject(settings_)) listing.is_complete = false;
  listing.subject = listing_subject(settings_);
  listing.started_here_at = unix_time_;
  const bool follows_import =
      kind != SourceKind::Sitemap && compares && std::exchange(feed_.needs_comparison, false);
  std::vector<ListingUrl> urls;
  if (kind == SourceKind::Sitemap) {
    urls = sitemaps();
  } else if (wiki_ != nullptr) {
    urls = engine_of(*wiki_).first_urls(
        *wiki_, {kind, wanted_namespaces(settings_.scope, wiki_), settings_.categories,
                 kind == SourceKind::Api || !listing.is_complete || feed_.is_stale || follows_import});
  }
  txn_.listings.start(listing, urls, compares);
}

bool SitePlanner::start_first_listing() {
  const auto kind = best_listing();
  if (!kind) return false;
  const PageListing* listing = txn_.listings.find_listing(origin_, *kind);
  if (listing != nullptr && listing->is_complete && listing->subject == listing_subject(settings_))
    return false;
  start(*kind, is_refreshing());
  return true;
}

bool SitePlanner::advance_refresh() {
  if (!is_refreshing()) return false;
  if (feed_.refresh == RefreshStage::Begun) {
    feed_.refresh = RefreshStage::ChangesRequested;
    if (request_changes()) return true;
  }

  const bool was_stale = feed_.is_stale;
  const bool knows_changes = own_listing() && is_usable(SourceKind::Changes) && !was_stale;
  const auto kind = best_listing();
  const bool listing_shows_changes = kind == SourceKind::Api || kind == SourceKind::Sitemap;
  // The others are listed every time: a template can change a category's members without an edit, and a
  // file or an access rule the pages of an index.
  if (kind && (!knows_changes || !listing_shows_changes || comparison_is_due(*kind)) &&
      !has_compared(*kind)) {
    // An index queues the pages that it lacks, which would later pass for an interrupted revalidation.
    if (kind == SourceKind::Index && !knows_changes && !was_stale) {
      if (!is_revalidating()) revalidate(txn_, origin_, INT64_MAX, true);
      warn_if_all_are_asked_for();
    }
    start(*kind, true);
    return true;
  }

  if (was_stale && listing_shows_changes) {
    const PageListing& listing = txn_.listings.listing(origin_, *kind);
    feed_.since = kind == SourceKind::Api ? listing.since : std::min(feed_.since, listing.since);
    // The listing that closed the gap began in an earlier refresh, so the changes since then are still
    // unknown.
    if (refresh_ && listing.started_here_at < refresh_->unix_time) {
      feed_.is_stale = false;
      feed_.refresh = RefreshStage::Begun;
      feed_.run_before_refresh = txn_.counters.last_run;
      return true;
    }
  }
  feed_.refresh = RefreshStage::Done;
  feed_.is_stale = false;
  // An interrupted revalidation continues. It starts over only if changes are known to be lost.
  if (!knows_changes && (was_stale || kind != SourceKind::Index)) {
    if (!listing_shows_changes && (was_stale || !is_revalidating()))
      revalidate(txn_, origin_, INT64_MAX, true);
    if (kind != SourceKind::Api) warn_if_all_are_asked_for();
  }
  if (refresh_) queue_old_pages(*refresh_);
  if (refresh_ && refresh_->upgrade) queue_upgrades();
  return false;
}

/// Warns when a refresh must request at least half of the pages again.
void SitePlanner::warn_if_all_are_asked_for() {
  const std::uint64_t pages =
      txn_.counters.rechecks - std::min(txn_.counters.rechecks, txn_.counters.stale_pages);
  if (pages == 0 || 2 * pages < txn_.store.page_count()) return;
  const Seconds crawl_delay = txn_.store.rate_group(rate_group_of(require_url(origin_))).pacer.crawl_delay;
  txn_.log_lines.emplace_back(
      log::Level::Warning,
      warning_of_full_refresh(settings_, wiki_, pages, std::max(settings_.min_interval, crawl_delay)));
}

bool SitePlanner::request_changes() {
  // A gap that an earlier run found has to be closed anyway, but only the API's list names changed templates.
  if (!own_listing() || (feed_.is_stale && own_listing() != SourceKind::Api)) return false;
  feed_.known_pages_only = !settings_.categories.empty() || settings_.scope.max_depth != kNoDepthLimit;
  std::vector<ListingUrl> urls = engine_of(*wiki_).first_urls(*wiki_, {SourceKind::Changes});
  std::ranges::move(renewal_urls(txn_, *wiki_), std::back_inserter(urls));
  if (const TextApi* api = txn_.keeps_templates() ? engine_of(*wiki_).text_api() : nullptr)
    urls.push_back(api->settings_url(*wiki_));
  txn_.listings.start(feed_, urls);
  return true;
}

void SitePlanner::queue_old_pages(const RefreshOptions& refresh) {
  if (refresh.max_age.value_or(kNever) == kNever) return;
  const std::int64_t before = refresh.unix_time - static_cast<std::int64_t>(*refresh.max_age) + 1;
  revalidate(txn_, origin_, before, false);
  if (settings_.scope.links == LinkScope::Follow) revalidate(txn_, "", before, false);
}

void SitePlanner::queue_upgrades() {
  const LanguageChoice language(settings_.only_lang);
  std::vector<UrlId> ids;
  txn_.store.scan_pages([&](const PageHead& head) {
    if (is_from_wikitext(head.source) && is_in_language(head, language)) ids.push_back(head.id);
  });
  recheck(ids);
}

}  // namespace wikicrawl
