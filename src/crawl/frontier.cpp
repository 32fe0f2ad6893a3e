#include "crawl/frontier.h"

#include "base/log.h"
#include "engines/wikis.h"
#include "frontier/results.h"
#include "frontier/review.h"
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
    CrawlTransaction txn(transaction, rules_);
    for (const std::string& url : crawl_.start_urls) txn.queue.add_start(url);
    apply_new_settings(txn, before, crawl_);
    plan_.begin_run(txn, before, crawl_.settings, refresh_is_under_way);
    if (titles) save_titles(txn, *titles);
    txn.save();
    for (const auto& [level, text] : txn.log_lines) log::write(level, text);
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

ListingRequest Frontier::listing_context(const UrlRecord& record) const {
  const ChangeFeed* feed = find_source<ChangeFeed>(
      counters_.sources, [&](const ChangeFeed& one) { return one.run.number == record.run; });
  return {require_url(record.url),          record.listing,        crawl_.wikis,
          crawl_.settings.scope.namespaces, crawl_.settings.agent, feed == nullptr ? 0 : feed->since};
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

void Frontier::learn_from(const PageRequest& request, ClassifiedResponse& answer) {
  const std::size_t wikis_before = crawl_.wikis.size();
  if (answer.wiki) learn_wiki(crawl_.wikis, *answer.wiki);
  met_new_wiki_ |= crawl_.wikis.size() > wikis_before;
  plan_is_due_ |= request.is_start;
  auto* redirect = std::get_if<Redirected>(&answer.result);
  if (redirect == nullptr) return;
  const auto target = Url::parse(redirect->target);
  if (!target) return;
  if (request.is_start && bare_host(target->host) == bare_host(request.url.host)) {
    add_once(crawl_.sites, target->authority());
  }
  // Where the site insists on another spelling than the usual one, that one is asked for.
  if (std::string usual = canonical_url(crawl_.wikis, *target); usual != request.url.str()) {
    redirect->target = std::move(usual);
  }
}

void Frontier::commit(const std::function<void(Transaction&)>& also) {
  std::uint64_t stored = 0;
  ListingPlanner plan = plan_;
  bool plan_is_due = false;
  std::vector<std::pair<log::Level, std::string>> notes;
  write([&](Transaction& transaction) {
    CrawlTransaction txn(transaction, rules_);
    plan_is_due = plan_is_due_ || !robots_updates_.empty();
    for (const auto& [origin, text] : robots_updates_) {
      const auto before = transaction.robots(origin);
      if (before && before->text == text) continue;
      transaction.put_robots(origin, {text});
      if (before)
        reconsider(txn, [prefix = origin + "/"](const UrlRecord& record) {
          return record.skip == SkipReason::Robots && record.url.starts_with(prefix);
        });
    }
    // Until now, its URLs were judged by their shape alone.
    if (met_new_wiki_)
      reconsider(txn, [&](const UrlRecord& record) {
        return !record.answered && plan_.sites.contains(record.site);
      });
    std::vector<UrlId> ids;
    for (const UrlUpdate& outcome : outcomes_) ids.push_back(outcome.id);
    transaction.prefetch_records(ids, true);
    for (const UrlUpdate& outcome : outcomes_) {
      plan_is_due |= transaction.url(outcome.id).listing != ListingKind::None;
      record_result(txn, outcome);
    }
    plan = plan_;
    if (plan_is_due) plan_is_due = plan.advance(txn, crawl_, robots_);
    notes = txn.log_lines;
    txn.counters.traffic.add(traffic_);
    txn.counters.requests += requests_;
    txn.counters.rate_limited += rate_limits_;
    txn.save();
    transaction.put_crawl(crawl_);
    also(transaction);

    for (const SiteId lane : txn.urls.changed_queues()) next_.erase(lane);
    counters_ = txn.counters;
    pages_ = transaction.page_count() - counters_.outside_pages;
    stored = txn.pages_stored;
  });

  plan_ = std::move(plan);
  plan_is_due_ = plan_is_due;
  for (const auto& [level, text] : notes) log::write(level, text);
  for (const UrlUpdate& outcome : outcomes_) leased_.erase(outcome.id);
  pages_stored_ = stored;
  outcomes_.clear();
  robots_updates_.clear();
  requests_ = rate_limits_ = 0;
  traffic_ = {};
  met_new_wiki_ = false;
}

}  // namespace wikicrawl
