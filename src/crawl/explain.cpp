#include "crawl/explain.h"

#include "crawl/robots_cache.h"

namespace wikicrawl {
namespace {

/// Before any page is seen, the URL's own shape is all that tells of a wiki.
KnownWikis guess_wiki(const Url& url) {
  const auto layout = WikiLayout::guess(url);
  if (!layout) return {};
  return {{Wiki{*layout, std::string(before(url.host, ".")), "", {}}}};
}

void add_history(const Snapshot& snapshot, UrlId id, Explanation& explanation) {
  const UrlRecord record = snapshot.url(id);
  explanation.linked_from = snapshot.linking_page(record);
  if (record.state == UrlState::Redirect) explanation.redirect_target = snapshot.resolve_redirects(id);
  if (const auto head = snapshot.page(record.url)) explanation.duplicate_of = snapshot.duplicate_of(*head);
  explanation.record = record;
}

}  // namespace

Explanation explain_url(const Url& url, const Snapshot* snapshot, const CrawlSettings& settings,
                        const std::optional<std::string>& robots_text) {
  CrawlRecord crawl = snapshot != nullptr ? snapshot->crawl() : CrawlRecord{};
  if (crawl.sites.empty()) crawl.sites = {url.authority()};
  if (snapshot == nullptr || snapshot->page_count() == 0) crawl.wikis = guess_wiki(url);

  Explanation explanation;
  explanation.url = crawl.wikis.canonical_url(url);
  if (snapshot != nullptr) {
    UrlId id = snapshot->find_url(url.normalised().str());
    if (id != 0) explanation.url = url.normalised().str();
    if (id == 0) id = snapshot->find_url(explanation.url);
    if (id != 0) add_history(*snapshot, id, explanation);
  }

  const Url fetched = crawl.wikis.find(url) || explanation.record ? require_url(explanation.url) : url;
  std::optional<RobotsTxt> rules;
  if (robots_text) {
    rules.emplace(*robots_text, settings.agent);
  } else if (const auto stored = snapshot != nullptr ? snapshot->robots(fetched.origin()) : std::nullopt) {
    rules.emplace(stored->text, settings.agent);
  }
  const RobotsTxt::Verdict verdict = rules ? rules->check(fetched.target()) : RobotsTxt::Verdict{};
  explanation.robots = verdict.rule.empty() ? "no rule matches" : verdict.rule;
  if (!rules) explanation.robots = "not known for this site; give a copy with --robots FILE";

  // robots.txt is named first, as no flag can change it.
  Decision decision = apply_robots(rules ? &*rules : nullptr, fetched, {});
  if (crawl.wikis.with_api(fetched) != nullptr ||
      (snapshot == nullptr && fetched.path.ends_with("/api.php"))) {
    if (decision.accepted() || settings.allow_api) {
      decision = {
          "", decision.accepted() ? "it is the wiki's API" : "it is the wiki's API, which --allow-api opens"};
    }
  } else if (decision.accepted()) {
    ScopeSettings scope = settings.scope;
    if (!explanation.record) scope.max_depth = kNoDepthLimit;
    decision = Scope(scope).decide(fetched, explanation.record ? explanation.record->depth : 1, crawl.sites,
                                   crawl.wikis);
  }
  if (explanation.record && explanation.record->skip == skip::kUnreachable)
    decision = {skip::kUnreachable, explanation.record->reason};
  explanation.allowed = decision.accepted();
  explanation.reason = decision.reason;
  return explanation;
}

}  // namespace wikicrawl
