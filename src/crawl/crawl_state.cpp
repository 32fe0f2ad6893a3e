#include "crawl/crawl_state.h"

#include "engines/engines.h"
#include "engines/mediawiki/site_info.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "url/host.h"

namespace wikicrawl {

CrawlState::CrawlState(const Store& store, CrawlRecord record, Credentials credentials)
    : crawl(std::move(record)),
      scope(crawl.settings.scope),
      robots(crawl.settings.agent,
             [&store](const std::string& origin) {
               return store.snapshot()->robots(origin).value_or(RobotsRecord{}).text;
             }),
      outside_hosts(crawl.settings.max_attempts),
      queue(store),
      session(std::move(credentials)) {}

Decision CrawlState::judge(const Url& url, Depth depth) const {
  Decision decision = scope.decide(url, depth, crawl.sites, crawl.wikis);
  if (!depth.is_start() || !mediawiki_engine().looks_like_api(url))
    return apply_robots(robots.rules(url), url, std::move(decision));
  return crawl.settings.allow_api
             ? decision
             : apply_robots(robots.rules(url), mediawiki::wiki_info_url(url), std::move(decision));
}

Decision CrawlState::judge_listing(const Url& url, ListingKind kind) const {
  if (kind == ListingKind::Api && crawl.settings.allow_api && wiki_with_api(crawl.wikis, url) != nullptr)
    return {};
  return apply_robots(robots.rules(url), url, {});
}

void CrawlState::learn_address(const Url& url, const std::string& address) {
  const std::string site = url.authority();
  if (address.empty() || !has(crawl.sites, site) || has(crawl.public_sites, site) ||
      has(crawl.private_sites, site))
    return;
  (is_private_address(address) ? crawl.private_sites : crawl.public_sites).push_back(site);
}

void CrawlState::learn_from(const Url& url, bool is_start, ClassifiedResponse& response) {
  const std::size_t wikis_before = crawl.wikis.size();
  if (response.wiki) {
    const Url& base = response.wiki->layout.base;
    const auto wanted = [&] {
      return wanted_namespaces(crawl.settings.scope, wiki_at_origin(crawl.wikis, base.origin()));
    };
    const std::vector<int> wanted_before = wanted();
    learn_wiki(crawl.wikis, *response.wiki);
    batch.met_new_wiki |= crawl.wikis.size() > wikis_before || wanted() != wanted_before;
  }
  batch.plan_is_due |= is_start;

  auto* redirect = std::get_if<Redirected>(&response.result);
  const auto target = redirect != nullptr ? Url::parse(redirect->target) : std::nullopt;
  if (!target) return;
  // A wiki sends an HTTP redirect only to another spelling of the same title. Its own redirects are pages.
  if (const auto from = redirect->revision == 0 ? find_wiki(crawl.wikis, url) : std::nullopt) {
    const auto to = find_wiki(crawl.wikis, *target);
    redirect->is_confirmed =
        to && to->wiki == from->wiki &&
        engine_of(*to->wiki).is_same_title(*to->wiki, from->address.title, to->address.title);
  }
  if (is_start && bare_host(target->host) == bare_host(url.host) && !has(crawl.sites, target->authority())) {
    crawl.sites.push_back(target->authority());
    batch.met_new_site = true;
  }
  // If the site redirects away from the canonical spelling, its own spelling is used.
  if (std::string canonical = canonical_url(crawl.wikis, *target); canonical != url.str())
    redirect->target = std::move(canonical);
}

}  // namespace wikicrawl
