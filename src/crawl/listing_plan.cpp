#include "crawl/listing_plan.h"

#include <fmt/core.h>

#include "corpus/page_selection.h"
#include "crawl/titles_file.h"
#include "engines/wikis.h"
#include "model/rate_group.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

using State = SourceRecord::State;
using Stage = SourceRecord::Stage;

/// The listings of an unfinished refresh count for the next one, or a long one would never end.
void begin_refresh(SourceRecord& changes, const Counters& counters) {
  if (changes.refresh == Stage::Done) changes.run_before_refresh = counters.last_run;
  changes.refresh = Stage::Begun;
}

}  // namespace

/// The planning for one origin in one transaction.
class ListingPlan::Step {
 public:
  Step(ListingPlan& plan, std::string origin, const CrawlRecord& crawl, Transaction& transaction,
       Ledger& ledger, ListingLedger& listings)
      : plan_(plan),
        origin_(std::move(origin)),
        settings_(crawl.settings),
        wiki_(wiki_at_origin(crawl.wikis, origin_)),
        transaction_(transaction),
        ledger_(ledger),
        listings_(listings) {}

  void run() {
    // Starting a source can also end it at once, so this goes on until one runs or none is due.
    while (!is_listing() && (start_first_listing() || advance_refresh())) {
    }
  }

  [[nodiscard]] bool is_refreshing() const { return changes().refresh != Stage::Done; }

 private:
  /// Making another source moves it, so it is looked up each time.
  [[nodiscard]] SourceRecord& changes() const { return listings_.find_or_make(origin_, SourceKind::Changes); }

  [[nodiscard]] bool is_listing() const {
    return std::ranges::any_of(ledger_.counters().sources, [&](const SourceRecord& source) {
      return source.origin == origin_ && source.state == State::Running && source.kind != SourceKind::Dump;
    });
  }

  [[nodiscard]] bool is_revalidating() const {
    const auto is_no_recheck = [&](UrlId id) {
      const UrlRecord record = transaction_.url(id);
      return !record.conditional || !record.url.starts_with(origin_ + "/");
    };
    return ledger_.counters().rechecks > 0 &&
           transaction_.first_queued(hash64(rate_group_of(require_url(origin_))), is_no_recheck) != 0;
  }

  [[nodiscard]] bool has_api() const { return wiki_ != nullptr && !wiki_->api_path.empty(); }

  [[nodiscard]] Strings sitemaps() const {
    const auto robots = transaction_.robots(origin_);
    return robots ? RobotsTxt(robots->text, settings_.agent).sitemaps() : Strings{};
  }

  /// Says once a run why a source is passed over.
  bool is_usable(SourceKind kind) {
    const SourceRecord* source = listings_.find(origin_, kind);
    if (source == nullptr || source->state != State::Failed) return true;
    if (plan_.told_.insert(origin_ + " " + source_name(kind)).second) {
      const bool is_last = kind == SourceKind::CategoryPages;
      listings_.notes().push_back(source_failure(*source) +
                                  (is_last ? "" : " Falling back to the next way of finding pages."));
    }
    return false;
  }

  std::optional<SourceKind> best_source() {
    if (!settings_.categories.empty()) {
      if (has_api() && is_usable(SourceKind::ApiCategories)) return SourceKind::ApiCategories;
      return is_usable(SourceKind::CategoryPages) ? std::optional(SourceKind::CategoryPages) : std::nullopt;
    }
    if (settings_.scope.max_depth != kNoDepthLimit) return std::nullopt;  // A listed page has no depth.
    if (has_api() && is_usable(SourceKind::Api)) return SourceKind::Api;
    return is_usable(SourceKind::Sitemap) && !sitemaps().empty() ? std::optional(SourceKind::Sitemap)
                                                                 : std::nullopt;
  }

  [[nodiscard]] std::vector<ListingUrl> first_urls(SourceKind kind, bool compares) const {
    std::vector<ListingUrl> urls;
    if (kind == SourceKind::Sitemap) {
      for (const std::string& text : sitemaps()) {
        const auto url = require_url(origin_).resolve(text);
        if (url) urls.push_back({url->str(), ListingKind::Sitemap});
      }
    }
    if (wiki_ == nullptr || kind == SourceKind::Sitemap) return urls;
    return engine_of(*wiki_).first_urls(*wiki_, {kind, settings_.scope.namespaces, settings_.categories,
                                                 !listings_.find(origin_, kind)->is_complete, compares});
  }

  void start(SourceKind kind, bool compares) {
    SourceRecord& source = listings_.find_or_make(origin_, kind);
    if (source.subject != listing_subject(settings_)) source.is_complete = false;
    source.subject = listing_subject(settings_);
    listings_.start(source, first_urls(kind, compares), compares);
  }

  [[nodiscard]] bool has_compared(SourceKind kind) const {
    const std::uint64_t pass_before = changes().run_before_refresh;
    const SourceRecord* source = listings_.find(origin_, kind);
    return source != nullptr && source->run > pass_before && source->state == State::Done;
  }

  bool start_first_listing() {
    const auto kind = best_source();
    if (!kind) return false;
    const SourceRecord* source = listings_.find(origin_, *kind);
    if (source != nullptr && source->is_complete && source->subject == listing_subject(settings_))
      return false;
    start(*kind, is_refreshing());
    return true;
  }

  bool advance_refresh() {
    if (!is_refreshing()) return false;
    if (changes().refresh == Stage::Begun) {
      changes().refresh = Stage::ChangesAsked;
      if (ask_for_changes()) return true;
    }
    const bool is_stale = changes().is_stale;
    const bool knows_changes = has_api() && is_usable(SourceKind::Changes) && !is_stale;
    const auto kind = best_source();
    const bool by_dates = kind == SourceKind::Api || kind == SourceKind::Sitemap;
    // A category is listed every time: a template can change its members without an edit.
    if (kind && (!knows_changes || !by_dates) && !has_compared(*kind)) {
      if (is_stale)
        listings_.notes().emplace_back(
            "the wiki's list of changes does not reach back to the last refresh, so every page is "
            "revalidated");
      start(*kind, true);
      return true;
    }

    changes().refresh = Stage::Done;
    changes().is_stale = false;
    // A revalidation that was cut short goes on, and begins again only for changes known to be lost.
    if (!knows_changes && !by_dates && (is_stale || !is_revalidating())) {
      listings_.notes().emplace_back(
          "the site does not tell what has changed, so every page is revalidated, oldest first");
      listings_.revalidate(origin_, INT64_MAX, true);
    }
    if (!plan_.refresh_) return false;
    if (const auto age = plan_.refresh_->max_age; age && *age != kNever) {
      const std::int64_t before = plan_.refresh_->unix_time - static_cast<std::int64_t>(*age) + 1;
      listings_.revalidate(origin_, before, false);
      if (settings_.scope.links == LinkScope::Follow) listings_.revalidate("", before, false);
    }
    if (plan_.refresh_->upgrade) queue_upgrades();

    return false;
  }

  void queue_upgrades() {
    const LanguageChoice language(settings_.only_lang);
    std::vector<UrlId> ids;
    transaction_.scan_pages([&](const PageHead& head) {
      if (head.source == Provenance::Dump && is_in_language(head, language)) ids.push_back(head.id);
    });
    for (const UrlId id : ids) {
      if (const UrlRecord record = transaction_.url(id); record.state == UrlState::Stored)
        ledger_.recheck(record);
    }
  }

  bool ask_for_changes() {
    // A gap that an earlier run found has to be closed first.
    if (!has_api() || changes().is_stale) return false;
    changes().known_pages_only = !settings_.categories.empty() || settings_.scope.max_depth != kNoDepthLimit;
    listings_.start(changes(), engine_of(*wiki_).first_urls(*wiki_, {SourceKind::Changes}), true);
    return true;
  }

  ListingPlan& plan_;
  std::string origin_;
  const CrawlSettings& settings_;
  const Wiki* wiki_;
  Transaction& transaction_;
  Ledger& ledger_;
  ListingLedger& listings_;
};

void ListingPlan::reopen(const CrawlSettings& before, const CrawlSettings& now, bool refresh_is_under_way,
                         Ledger& ledger) const {
  const bool begins_refresh = refresh_ && !refresh_is_under_way;
  const bool changed = before.allow_api != now.allow_api || before.agent != now.agent ||
                       listing_subject(before) != listing_subject(now);
  for (SourceRecord& source : ledger.counters().sources) {
    if (source.state == State::Failed && source.kind != SourceKind::Dump &&
        (!source.is_closed || changed || begins_refresh))
      source.state = State::Idle;
    // New pages go unnoticed while the scope is narrow, so a whole listing is whole no more.
    const bool narrowed = !now.categories.empty() || now.scope.max_depth != kNoDepthLimit;
    if (narrowed && (source.kind == SourceKind::Api || source.kind == SourceKind::Sitemap))
      source.is_complete = false;
    if (begins_refresh && source.kind == SourceKind::Changes) begin_refresh(source, ledger.counters());
  }
  if (begins_refresh) ledger.retry(UrlState::Failed);
  if (now.scope.links == LinkScope::Follow && (begins_refresh || before.contact != now.contact))
    ledger.retry_unreachable();
}

bool ListingPlan::advance(const CrawlRecord& crawl, const RobotsCache& robots, Transaction& transaction,
                          Ledger& ledger, ListingLedger& listings) {
  // A site is known once its start page has answered.
  Strings unknown;
  const auto is_mine = [&](const std::string& url) {
    return sites.contains(hash64(rate_group_of(require_url(url))));
  };
  for (const std::string& url : crawl.start_urls) {
    if (!is_mine(url) && listings.find(require_url(url).origin(), SourceKind::Changes) != nullptr) continue;
    const UrlRecord landing = transaction.resolve_redirects(transaction.find_url(url));
    const bool never_fetched =
        transaction.page(landing.url).value_or(PageHead{.source = Provenance::File}).source !=
            Provenance::Crawl &&
        !landing.conditional;
    if (landing.state == UrlState::Queued && never_fetched)
      add_once(unknown, require_url(landing.url).origin());
    const bool answered_here =
        landing.state == UrlState::Skipped && landing.answered && landing.skip != skip::kRedirectAway;
    if (landing.state != UrlState::Stored && !answered_here) continue;
    const std::string origin = require_url(landing.url).origin();
    if (listings.find(origin, SourceKind::Changes) != nullptr) continue;
    SourceRecord& changes = listings.find_or_make(origin, SourceKind::Changes);
    changes.since = landing.answered_at;
    if (refresh_) begin_refresh(changes, ledger.counters());
  }
  Strings origins;
  for (const SourceRecord& source : ledger.counters().sources) {
    if (source.kind == SourceKind::Changes && !has(unknown, source.origin)) add_once(origins, source.origin);
  }

  awaiting_rules_.clear();
  for (const std::string& origin : origins) {
    if (!is_mine(origin)) continue;
    Step step(*this, origin, crawl, transaction, ledger, listings);
    if (step.is_refreshing() && robots.rules(require_url(origin)) == nullptr) {
      awaiting_rules_.push_back(origin);
    } else {
      step.run();
    }
  }
  // The API's site info tells how titles are spelt, so they wait for it.
  const auto awaits_site_info = [](const SourceRecord& source) {
    return source.kind == SourceKind::Api && source.state == State::Running && source.began_at == 0;
  };
  return !origins.empty() && is_mine(origins[0]) &&
         std::ranges::none_of(ledger.counters().sources, awaits_site_info) &&
         queue_stashed_titles(origins[0], crawl.wikis, transaction, listings);
}

}  // namespace wikicrawl
