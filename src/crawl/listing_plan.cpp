#include "crawl/listing_plan.h"

#include <fmt/core.h>

#include "crawl/titles_file.h"
#include "discovery/api.h"

namespace wikicrawl {
namespace {

using State = SourceRecord::State;

}  // namespace

/// The planning for one origin in one transaction.
class ListingPlan::Step {
 public:
  Step(ListingPlan& plan, std::string origin, const CrawlRecord& crawl, Transaction& transaction,
       Ledger& ledger, ListingLedger& listings)
      : plan_(plan),
        origin_(std::move(origin)),
        settings_(crawl.settings),
        wiki_(crawl.wikis.at_origin(origin_)),
        transaction_(transaction),
        ledger_(ledger),
        listings_(listings) {}

  void run() {
    // Starting a source can also end it at once, so this goes on until one runs or none is due.
    while (!is_listing() && (start_first_listing() || (plan_.refresh_ && advance_refresh()))) {
    }
  }

 private:
  [[nodiscard]] bool is_listing() const {
    return std::ranges::any_of(ledger_.counters().sources, [&](const SourceRecord& source) {
      return source.origin == origin_ && source.state == State::Running;
    });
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
    if (kind != SourceKind::CategoryPages && !listings_.find(origin_, kind)->is_complete) {
      urls.push_back({api::site_info_url(*wiki_), ListingKind::Api});
    }
    for (const int id : settings_.scope.namespaces) {
      if (kind == SourceKind::Api)
        urls.push_back({api::all_pages_url(*wiki_, id, compares), ListingKind::Api});
    }
    for (const std::string& name : settings_.categories) {
      const std::string title = wiki_->namespace_of(name) == kCategoryNamespace
                                    ? normalise_title(name)
                                    : "Category:" + normalise_title(name);
      urls.push_back(kind == SourceKind::ApiCategories
                         ? ListingUrl{api::category_url(*wiki_, title), ListingKind::Api}
                         : ListingUrl{wiki_->layout.url_of(title), ListingKind::CategoryPage});
    }
    return urls;
  }

  void start(SourceKind kind, bool compares) {
    SourceRecord& source = listings_.find_or_make(origin_, kind);
    if (source.subject != listing_subject(settings_)) source.is_complete = false;
    source.subject = listing_subject(settings_);
    listings_.start(source, first_urls(kind, compares), compares);
    if (compares) plan_.told_.insert(origin_ + " compared " + source_name(kind));
  }

  [[nodiscard]] bool has_compared(SourceKind kind) const {
    return plan_.told_.contains(origin_ + " compared " + source_name(kind)) &&
           listings_.find(origin_, kind)->state == State::Done;
  }

  bool start_first_listing() {
    const auto kind = best_source();
    if (!kind) return false;
    const SourceRecord* source = listings_.find(origin_, *kind);
    if (source != nullptr && source->is_complete && source->subject == listing_subject(settings_))
      return false;
    start(*kind, plan_.refresh_.has_value());
    return true;
  }

  bool advance_refresh() {
    Stage& stage = plan_.stages_[origin_];
    if (stage == Stage::Done) return false;
    if (stage == Stage::Begin) {
      stage = Stage::ChangesAsked;
      if (ask_for_changes()) return true;
    }
    const SourceRecord changes = *listings_.find(origin_, SourceKind::Changes);
    const bool knows_changes = has_api() && is_usable(SourceKind::Changes) && !changes.is_stale;
    const auto kind = best_source();
    const bool by_dates = kind == SourceKind::Api || kind == SourceKind::Sitemap;
    // A category is listed every time: a template can change its members without an edit.
    if (kind && (!knows_changes || !by_dates) && !has_compared(*kind)) {
      if (changes.is_stale)
        listings_.notes().emplace_back(
            "the wiki's list of changes does not reach back to the last refresh, so every page is "
            "revalidated");
      start(*kind, true);
      return true;
    }

    stage = Stage::Done;
    // A revalidation that was cut short goes on, and does not begin again.
    if (!knows_changes && !by_dates && ledger_.counters().rechecks == 0) {
      listings_.notes().emplace_back(
          "the site does not tell what has changed, so every page is revalidated, oldest first");
      listings_.revalidate(origin_, INT64_MAX, true);
    }
    if (const auto age = plan_.refresh_->max_age; age && *age != kNever) {
      listings_.revalidate(origin_, plan_.refresh_->unix_time - static_cast<std::int64_t>(*age) + 1, false);
    }
    listings_.find(origin_, SourceKind::Changes)->is_stale = false;
    return false;
  }

  bool ask_for_changes() {
    SourceRecord& changes = *listings_.find(origin_, SourceKind::Changes);
    // A gap that an earlier run found has to be closed first.
    if (!has_api() || changes.is_stale) return false;
    changes.known_pages_only = !settings_.categories.empty() || settings_.scope.max_depth != kNoDepthLimit;
    listings_.start(changes, {{api::oldest_change_url(*wiki_), ListingKind::Api}}, true);
    return true;
  }

  ListingPlan& plan_;
  std::string origin_;
  const CrawlSettings& settings_;
  const WikiProfile* wiki_;
  Transaction& transaction_;
  Ledger& ledger_;
  ListingLedger& listings_;
};

void ListingPlan::reopen(const CrawlSettings& before, const CrawlSettings& now, Ledger& ledger) const {
  const bool changed = before.allow_api != now.allow_api || before.agent != now.agent ||
                       listing_subject(before) != listing_subject(now);
  for (SourceRecord& source : ledger.counters().sources) {
    if (source.state == State::Failed && (!source.is_closed || changed || refresh_))
      source.state = State::Idle;
  }
  if (refresh_) ledger.retry(UrlState::Failed);
}

bool ListingPlan::advance(const CrawlRecord& crawl, const RobotsKeeper& robots, Transaction& transaction,
                          Ledger& ledger, ListingLedger& listings) {
  // A site is known once its start page has answered.
  for (const std::string& url : crawl.start_urls) {
    const UrlRecord landing = transaction.landing(transaction.find_url(url));
    if (landing.state != UrlState::Stored &&
        !(landing.state == UrlState::Skipped && landing.answered && landing.skip != skip::kRedirectAway))
      continue;
    const std::string origin = require_url(landing.url).origin();
    if (listings.find(origin, SourceKind::Changes) == nullptr)
      listings.find_or_make(origin, SourceKind::Changes).since = landing.answered_at;
  }
  Strings origins;
  for (const SourceRecord& source : ledger.counters().sources) add_once(origins, source.origin);

  awaiting_rules_.clear();
  for (const std::string& origin : origins) {
    if (refresh_ && robots.rules(require_url(origin)) == nullptr) {
      awaiting_rules_.push_back(origin);
    } else {
      Step(*this, origin, crawl, transaction, ledger, listings).run();
    }
  }
  // The API's site info tells how titles are spelt, so they wait for it.
  const auto awaits_site_info = [](const SourceRecord& source) {
    return source.kind == SourceKind::Api && source.state == State::Running && source.began_at == 0;
  };
  return !origins.empty() && std::ranges::none_of(ledger.counters().sources, awaits_site_info) &&
         queue_stashed_titles(origins[0], crawl.wikis, transaction, listings);
}

}  // namespace wikicrawl
