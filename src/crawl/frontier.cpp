#include "crawl/frontier.h"

#include "base/log.h"
#include "url/host.h"

namespace wikicrawl {

Frontier::Frontier(Store& store, CrawlRecord crawl, const RobotsKeeper& robots)
    : store_(store),
      crawl_(std::move(crawl)),
      robots_(robots),
      scope_(crawl_.settings.scope),
      rules_{[this](const Url& url, std::uint32_t depth) { return judge(url, depth); },
             crawl_.settings.max_attempts} {
  store_.write([&](Transaction& transaction) {
    const CrawlSettings before = transaction.crawl().settings;
    const CrawlSettings& now = crawl_.settings;
    Ledger ledger(transaction, rules_);
    for (const std::string& url : crawl_.start_urls) ledger.add_start(url);
    if (before.scope != now.scope || before.agent != now.agent) {
      ledger.reconsider([&](const UrlRecord& record) {
        if (record.skip == skip::kRobots) return before.agent != now.agent;
        return !record.answered || record.skip == skip::kLinksOnly || record.skip == skip::kNamespace;
      });
    }
    if (before.only_lang != now.only_lang) {
      ledger.reconsider([](const UrlRecord& record) { return record.skip == skip::kLanguage; });
    }
    if (before.scope.prefer != now.scope.prefer) ledger.reorder_queue();
    ledger.save();
    transaction.put_crawl(crawl_);
  });
}

Decision Frontier::judge(const Url& url, std::uint32_t depth) const {
  return apply_robots(robots_.rules(url), url, scope_.decide(url, depth, crawl_.sites, crawl_.wikis));
}

std::optional<UrlRecord> Frontier::next(SiteId site) const {
  const auto snapshot = store_.snapshot();
  const UrlId id = snapshot->first_queued(site, [this](UrlId queued) { return leased_.contains(queued); });
  return id == 0 ? std::nullopt : std::optional(snapshot->url(id));
}

void Frontier::learn_from(const PageRequest& request, Answer& answer) {
  const std::size_t wikis_before = crawl_.wikis.profiles.size();
  if (answer.wiki) crawl_.wikis.learn(*answer.wiki);
  met_new_wiki_ |= crawl_.wikis.profiles.size() > wikis_before;
  if (answer.outcome.kind != Outcome::Kind::Redirect) return;
  const auto target = Url::parse(answer.outcome.target);
  if (!target) return;
  if (request.is_start && bare_host(target->host) == bare_host(request.url.host)) {
    add_once(crawl_.sites, target->authority());
  }
  // Where the site insists on another spelling than the usual one, that one is asked for.
  if (std::string usual = crawl_.wikis.canonical_url(*target); usual != request.url.str()) {
    answer.outcome.target = std::move(usual);
  }
}

void Frontier::commit(const std::function<void(Transaction&)>& also) {
  std::uint64_t stored = 0;
  std::vector<UrlRecord> given_up;
  store_.write([&](Transaction& transaction) {
    Ledger ledger(transaction, rules_);
    for (const auto& [origin, text] : robots_updates_) {
      const auto before = transaction.robots(origin);
      if (before && before->text == text) continue;
      transaction.put_robots(origin, {text});
      ledger.reconsider([](const UrlRecord& record) { return record.skip == skip::kRobots; });
    }
    // Until now, its URLs were judged by their shape alone.
    if (met_new_wiki_) ledger.reconsider([](const UrlRecord& record) { return !record.answered; });
    for (const Outcome& outcome : outcomes_) ledger.record(outcome);
    ledger.counters().requests += requests_;
    ledger.counters().rate_limited += rate_limits_;
    ledger.save();
    transaction.put_crawl(crawl_);
    also(transaction);

    counters_ = ledger.counters();
    pages_ = transaction.page_count();
    stored = ledger.pages_stored();
    given_up = ledger.given_up();
  });

  for (const UrlRecord& record : given_up) log::warn("gave up on {}: {}", record.url, record.reason);
  for (const Outcome& outcome : outcomes_) leased_.erase(outcome.id);
  pages_stored_ += stored;
  outcomes_.clear();
  robots_updates_.clear();
  requests_ = rate_limits_ = 0;
  met_new_wiki_ = false;
}

}  // namespace wikicrawl
