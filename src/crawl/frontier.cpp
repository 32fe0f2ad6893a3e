#include "crawl/frontier.h"

#include "base/log.h"
#include "engines/wikis.h"
#include "url/host.h"

namespace wikicrawl {

Frontier::Frontier(Store& store, CrawlRecord crawl, const RobotsCache& robots, ListingPlanner plan,
                   const std::optional<TitleList>& titles, Crew& crew)
    : store_(store),
      crawl_(std::move(crawl)),
      robots_(robots),
      scope_(crawl_.settings.scope),
      rules_{[this](const Url& url, Depth depth) { return judge(url, depth); }, crawl_.settings.max_attempts,
             &seen_},
      plan_(std::move(plan)) {
  crew.prepare();
  write([&](Transaction& transaction) {
    const bool refresh_is_under_way = crew.join(transaction, crawl_.settings);
    const CrawlSettings before = transaction.crawl().settings;
    const CrawlSettings& now = crawl_.settings;
    Ledger ledger(transaction, rules_);
    for (const std::string& url : crawl_.start_urls) ledger.add_start(url);
    if (before.scope != now.scope || before.agent != now.agent) {
      ledger.reconsider([&](const UrlRecord& record) {
        if (record.skip == SkipReason::Robots) return before.agent != now.agent;
        return !record.answered || record.skip == SkipReason::LinksOnly ||
               record.skip == SkipReason::Namespace;
      });
    }
    if (before.scope.links == LinkScope::Internal && now.scope.links != LinkScope::Internal &&
        transaction.page_count() > 0)
      log::warn(
          "the stored pages' links to other sites were not kept. 'wikicrawl reextract' adds them, with no "
          "request.");
    if (before.only_lang != now.only_lang) {
      ledger.reconsider([](const UrlRecord& record) { return record.skip == SkipReason::Language; });
    }
    if (before.scope.prefer != now.scope.prefer) ledger.reorder_queue();
    if (!before.categories.empty() && now.categories.empty()) {
      // Links were not noted while only members were fetched.
      for (const std::string& url : crawl_.start_urls)
        ledger.requeue(transaction.resolve_redirects(transaction.find_url(url)));
      ledger.reconsider([](const UrlRecord& record) { return record.skip == SkipReason::NotInCategory; });
    }
    plan_.begin_run(ledger, before, now, refresh_is_under_way);
    if (titles) save_titles(transaction, ledger, *titles);
    ledger.save();
    transaction.put_crawl(crawl_);
  });
}

void Frontier::write(const std::function<void(Transaction&)>& change) {
  bool has_run = false;
  store_.write([&](Transaction& transaction) {
    if (std::exchange(has_run, true)) seen_.clear();
    merge_stored_crawl(transaction);
    change(transaction);
  });
}

Decision Frontier::judge(const Url& url, Depth depth) const {
  return apply_robots(robots_.rules(url), url, scope_.decide(url, depth, crawl_.sites, crawl_.wikis));
}

Decision Frontier::judge_listing(const Url& url, ListingKind kind) const {
  if (kind == ListingKind::Api && crawl_.settings.allow_api && wiki_with_api(crawl_.wikis, url) != nullptr)
    return {};
  return apply_robots(robots_.rules(url), url, {});
}

ListingContext Frontier::listing_context(const UrlRecord& record) const {
  const ChangeFeed* feed = find_source<ChangeFeed>(
      counters_.sources, [&](const ChangeFeed& one) { return one.run.number == record.run; });
  return {record.listing, crawl_.wikis, crawl_.settings.scope.namespaces, crawl_.settings.agent,
          feed == nullptr ? 0 : feed->since};
}

void Frontier::merge_stored_crawl(const Snapshot& snapshot) {
  std::string bytes = snapshot.value("crawl");
  if (bytes == stored_crawl_) return;
  stored_crawl_ = std::move(bytes);
  const CrawlRecord stored = snapshot.crawl();
  CrawlRecord merged = stored;
  for (const auto list : {&CrawlRecord::start_urls, &CrawlRecord::sites, &CrawlRecord::public_sites,
                          &CrawlRecord::private_sites}) {
    for (const std::string& item : crawl_.*list) add_once(merged.*list, item);
    crawl_.*list = std::move(merged.*list);
  }
  for (const Wiki& wiki : crawl_.wikis) learn_wiki(merged.wikis, wiki);
  crawl_.wikis = std::move(merged.wikis);
}

std::optional<UrlRecord> Frontier::next(SiteId lane) {
  if (const auto known = next_.find(lane); known != next_.end()) return known->second;
  const auto snapshot = store_.snapshot();
  const UrlId id = snapshot->first_queued(lane, [this](UrlId queued) { return leased_.contains(queued); });
  return next_[lane] = id == 0 ? std::nullopt : std::optional(snapshot->url(id));
}

void Frontier::lease(UrlId id, SiteId site) {
  leased_.emplace(id, site);
  for (const SiteId lane : {site, listing_queue(site)}) {
    if (const auto known = next_.find(lane); known != next_.end() && known->second && known->second->id == id)
      next_.erase(known);
  }
}

void Frontier::take_site(SiteId site) {
  plan_.sites.insert(site);
  plan_is_due_ = true;
}

void Frontier::give_up_site(SiteId site) {
  plan_.sites.erase(site);
  std::erase_if(leased_, [&](const auto& lease) { return lease.second == site; });
  next_.erase(site);
  next_.erase(listing_queue(site));
}

void Frontier::learn_address(const Url& url, const std::string& address) {
  const std::string site = url.authority();
  if (address.empty() || !has(crawl_.sites, site) || has(crawl_.public_sites, site) ||
      has(crawl_.private_sites, site))
    return;
  (is_private_address(address) ? crawl_.private_sites : crawl_.public_sites).push_back(site);
}

void Frontier::learn_from(const PageRequest& request, Answer& answer) {
  const std::size_t wikis_before = crawl_.wikis.size();
  if (answer.wiki) learn_wiki(crawl_.wikis, *answer.wiki);
  met_new_wiki_ |= crawl_.wikis.size() > wikis_before;
  plan_is_due_ |= request.is_start;
  if (answer.outcome.kind != Outcome::Kind::Redirect) return;
  const auto target = Url::parse(answer.outcome.target);
  if (!target) return;
  if (request.is_start && bare_host(target->host) == bare_host(request.url.host)) {
    add_once(crawl_.sites, target->authority());
  }
  // Where the site insists on another spelling than the usual one, that one is asked for.
  if (std::string usual = canonical_url(crawl_.wikis, *target); usual != request.url.str()) {
    answer.outcome.target = std::move(usual);
  }
}

void Frontier::commit(const std::function<void(Transaction&)>& also) {
  std::uint64_t stored = 0;
  std::vector<UrlRecord> given_up;
  ListingPlanner plan = plan_;
  bool plan_is_due = false;
  std::vector<LogLine> notes;
  write([&](Transaction& transaction) {
    Ledger ledger(transaction, rules_);
    ListingState listings(transaction, ledger);
    plan_is_due = plan_is_due_ || !robots_updates_.empty();
    for (const auto& [origin, text] : robots_updates_) {
      const auto before = transaction.robots(origin);
      if (before && before->text == text) continue;
      transaction.put_robots(origin, {text});
      if (before)
        ledger.reconsider([prefix = origin + "/"](const UrlRecord& record) {
          return record.skip == SkipReason::Robots && record.url.starts_with(prefix);
        });
    }
    // Until now, its URLs were judged by their shape alone.
    if (met_new_wiki_)
      ledger.reconsider(
          [&](const UrlRecord& record) { return !record.answered && plan_.sites.contains(record.site); });
    std::vector<UrlId> ids;
    for (const Outcome& outcome : outcomes_) ids.push_back(outcome.id);
    transaction.prefetch_records(ids, true);
    for (const Outcome& outcome : outcomes_) {
      if (const UrlRecord record = transaction.url(outcome.id); record.listing != ListingKind::None) {
        listings.record(record, outcome);
        plan_is_due = true;
      } else {
        ledger.record(outcome);
      }
    }
    plan = plan_;
    if (plan_is_due) plan_is_due = plan.advance(transaction, ledger, listings, crawl_, robots_);
    notes = listings.log_lines;
    ledger.counters().traffic.add(traffic_);
    ledger.counters().requests += requests_;
    ledger.counters().rate_limited += rate_limits_;
    ledger.save();
    transaction.put_crawl(crawl_);
    also(transaction);

    for (const SiteId lane : ledger.changed_queues()) next_.erase(lane);
    counters_ = ledger.counters();
    pages_ = transaction.page_count() - counters_.outside_pages;
    stored = ledger.pages_stored();
    given_up = ledger.given_up();
  });

  plan_ = std::move(plan);
  plan_is_due_ = plan_is_due;
  for (const LogLine& line : notes) log::write(line.level, line.text);
  for (const UrlRecord& record : given_up) log::warn("gave up on {}: {}", record.url, record.reason);
  for (const Outcome& outcome : outcomes_) leased_.erase(outcome.id);
  pages_stored_ = stored;
  outcomes_.clear();
  robots_updates_.clear();
  requests_ = rate_limits_ = 0;
  traffic_ = {};
  met_new_wiki_ = false;
}

}  // namespace wikicrawl
