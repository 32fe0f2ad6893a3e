#include "frontier/listing_state.h"

#include "base/hash.h"
#include "engines/wikis.h"
#include "frontier/listed_pages.h"
#include "frontier/listed_redirects.h"
#include "frontier/template_changes.h"
#include "frontier/text_requests.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

/// A category's page can be a page of the crawl too; this suffix keeps the two records apart.
constexpr std::string_view kListingSuffix = "#listing";

/// Keeps the first cause. The run still reads its other URLs.
void fail_run(ListingRun& run, std::string reason, bool is_closed = false) {
  if (!run.failure.empty()) return;
  run.failure = std::move(reason);
  run.is_closed = is_closed;
}

SourceState final_state(const ListingRun& run) {
  return run.failure.empty() ? SourceState::Done : SourceState::Failed;
}

/// Returns whether a list is too short for the wiki's statistics. The statistics count only articles with a
/// link, so a whole list is seldom shorter. They do drift, and pages are deleted during a run.
bool is_implausible(std::uint64_t listed, std::uint64_t announced) {
  return listed + std::max<std::uint64_t>(3, announced / 20) < announced;
}

}  // namespace

PageListing* ListingState::find_listing(const std::string& origin, SourceKind kind) {
  return find_source<PageListing>(txn_.counters.sources, [&](const PageListing& listing) {
    return listing.origin == origin && listing.kind == kind;
  });
}

ChangeFeed* ListingState::find_feed(const std::string& origin) {
  return find_source<ChangeFeed>(txn_.counters.sources,
                                 [&](const ChangeFeed& feed) { return feed.origin == origin; });
}

PageListing& ListingState::listing(const std::string& origin, SourceKind kind) {
  PageListing* found = find_listing(origin, kind);
  return found != nullptr
             ? *found
             : std::get<PageListing>(txn_.counters.sources.emplace_back(PageListing{origin, kind}));
}

ChangeFeed& ListingState::feed(const std::string& origin) {
  ChangeFeed* found = find_feed(origin);
  return found != nullptr ? *found
                          : std::get<ChangeFeed>(txn_.counters.sources.emplace_back(ChangeFeed{origin}));
}

template <typename Listing>
void ListingState::begin_run(Listing& listing, const std::vector<ListingUrl>& urls, bool compares) {
  listing.run = {.state = SourceState::Running, .number = ++txn_.counters.last_run, .compares = compares};
  for (const ListingUrl& url : urls) queue_url(url, listing.origin, listing.run);
  if (listing.run.pending_urls == 0) finish_run(listing);
}

void ListingState::start(PageListing& listing, const std::vector<ListingUrl>& urls, bool compares) {
  forget_template_list(txn_, listing.origin);
  begin_run(listing, urls, compares);
}

void ListingState::start(ChangeFeed& feed, const std::vector<ListingUrl>& urls) {
  begin_run(feed, urls, true);
}

void ListingState::queue_url(const ListingUrl& url, const std::string& origin, ListingRun& run) {
  const auto parsed = Url::parse(url.url);
  if (!parsed || parsed->authority() != require_url(origin).authority())
    return fail_run(run, url.url + " is on another site", url.kind == ListingKind::Sitemap);

  const std::string key = parsed->normalised().str().append(kListingSuffix);
  const UrlId id = txn_.store.find_url(key);
  const std::optional<UrlRecord> before = id != 0 ? std::optional(txn_.store.url(id)) : std::nullopt;
  if (before && before->listing->run == run.number) {
    if (url.continues) fail_run(run, "the API gave the same continuation again, so its list would never end");
    return;
  }
  UrlRecord record{id != 0 ? id : ++txn_.counters.last_id, key};
  record.queue = listing_queue(hash64(site_of(*parsed)));
  record.sequence = ++txn_.counters.last_sequence;
  record.listing = {url.kind, run.number, url.named_category};
  txn_.urls.write(before ? &*before : nullptr, record);
  ++run.pending_urls;
}

template <typename Listing>
void ListingState::advance_run(Listing& listing, const UrlRecord& record, const UrlUpdate& update) {
  ListingRun& run = listing.run;
  if (const auto* listed = std::get_if<Listed>(&update.result)) {
    const ListingBatch& batch = listed->batch;
    if (run.began_at == 0) run.began_at = update.answered_at;
    if (!record.listing->named_category.empty() && batch.pages.empty() && batch.more.empty())
      fail_run(run, fmt::format("no page is in the category {}; check its spelling",
                                record.listing->named_category));
    Strings urls;
    for (const ListedPage& page : batch.pages) urls.push_back(page.url);
    txn_.store.prefetch_urls(urls);
    take_batch(listing, batch);
    for (const ListingUrl& url : batch.more) queue_url(url, listing.origin, run);
    for (const ListingUrl& url : take_templates(txn_, listing.origin, batch, update.answered_at))
      queue_url(url, listing.origin, run);
  } else {
    const std::string_view url = before(record.url, record.is_listing_of(ListingKind::Api) ? "?" : "#");
    const auto* rejected = std::get_if<Rejected>(&update.result);
    const std::string& reason =
        rejected != nullptr ? rejected->skip.detail : std::get<Failed>(update.result).reason;
    fail_run(run, fmt::format("{}: {}", url, reason), rejected != nullptr);
    run.is_refused = rejected == nullptr && std::get<Failed>(update.result).is_refusal && run.began_at == 0;
  }
  if (--run.pending_urls == 0) finish_run(listing);
}

void ListingState::finish_url(const UrlRecord& record, const UrlUpdate& update) {
  UrlRecord after = record;
  after.state = UrlState::Read;
  txn_.urls.write(&record, after);

  const auto owns_url = [&](const auto& listing) {
    return listing.run.number == record.listing->run && listing.run.state == SourceState::Running;
  };
  if (auto* listing = find_source<PageListing>(txn_.counters.sources, owns_url))
    return advance_run(*listing, record, update);
  if (auto* feed = find_source<ChangeFeed>(txn_.counters.sources, owns_url))
    return advance_run(*feed, record, update);
}

void ListingState::take_batch(PageListing& listing, const ListingBatch& batch) {
  if (batch.site_pages) {
    listing.announced = batch.site_pages;
    listing.covers_statistics = batch.crawl_covers_site_pages;
  }
  for (const ListedPage& page : batch.pages) add_listed_page(txn_, page, listing);
  if (const Wiki* wiki = batch.templates ? wiki_at_origin(txn_.rules.crawl->wikis, listing.origin) : nullptr)
    take_template_list(txn_, *wiki, *batch.templates,
                       listing.run.compares && listing.is_complete && txn_.counters.rendering.has_templates);
  for (const ListedPage& redirect : batch.redirects) add_listed_redirect(txn_, redirect, listing.run);
}

void ListingState::take_batch(ChangeFeed& feed, const ListingBatch& batch) {
  if (!feed.is_stale && (batch.changes_are_lost || batch.changes_other_pages)) {
    feed.is_stale = true;
    txn_.log_lines.emplace_back(
        log::Level::Info, batch.changes_are_lost ? "the wiki's list of changes does not reach back to the "
                                                   "last refresh or dump, so every page is revalidated"
                                                 : "pages have changed, and this wiki's links show their "
                                                   "headings (useheading), so every page is revalidated");
  }
  for (const ListedPage& page : batch.pages) {
    if (txn_.keeps_templates()) add_changed_redirect(txn_, page, feed);
    add_changed_page(txn_, page, feed);
  }
}

std::optional<std::uint64_t> ListingState::count_to_reach(const PageListing& listing) {
  const PageListing* api =
      lists_categories(listing.kind) ? nullptr : find_listing(listing.origin, SourceKind::Api);
  return api != nullptr && api->covers_statistics && api->subject == listing.subject ? api->announced
                                                                                     : std::nullopt;
}

void ListingState::finish_run(PageListing& listing) {
  ListingRun& run = listing.run;
  if (run.pages_found == 0) {
    if (lists_categories(listing.kind)) fail_run(run, "no page is in the category; check its spelling");
    if (listing.kind == SourceKind::Index && run.pages_named == 0)
      fail_run(run, "it shows no page; a private wiki takes --user");
    fail_run(run, "it lists no page of the crawl");
  }
  if (const auto announced = count_to_reach(listing);
      announced && is_implausible(run.pages_named, *announced)) {
    fail_run(run, fmt::format("it ended after {}, but the wiki's statistics count {}",
                              counted(run.pages_named, "page"), with_commas(*announced)));
  }
  run.state = final_state(run);
  const bool was_complete = std::exchange(listing.is_complete, run.state == SourceState::Done);
  if (listing.is_complete) {
    listing.listed = run.pages_found;
    listing.since = run.began_at;
    txn_.log_lines.emplace_back(log::Level::Info, fmt::format("{} lists {}", source_name(listing.kind),
                                                              counted(listing.listed, "page")));
  }
  review_unlisted_pages(txn_, listing);
  const Wiki* wiki =
      txn_.keeps_templates() ? wiki_at_origin(txn_.rules.crawl->wikis, listing.origin) : nullptr;
  if (wiki == nullptr || (listing.kind != SourceKind::Api && listing.kind != SourceKind::ApiCategories))
    return;
  if (listing.is_complete != was_complete)
    txn_.render_inputs.note_change(RenderInputs::NonArticles, kHashOfHavingAllTemplates);
  if (!listing.is_complete) return;
  review_unlisted_texts(txn_, *wiki);
  if (listing.kind == SourceKind::Api && run.compares) review_unlisted_redirects(txn_, listing);
}

void ListingState::finish_run(ChangeFeed& feed) {
  feed.run.state = final_state(feed.run);
  if (feed.run.state == SourceState::Done) feed.since = feed.run.began_at;
}

}  // namespace wikicrawl
