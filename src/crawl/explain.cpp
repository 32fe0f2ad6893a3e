#include "crawl/explain.h"

#include "corpus/duplicates.h"
#include "crawl/robots_cache.h"
#include "engines/wikis.h"

namespace wikicrawl {
namespace {

/// Guesses the wiki from the URL's shape, which is all that is known before a page is seen.
Wikis guess_wiki(const Url& url) {
  for (std::size_t kind = 0; kind < wiki_engines().size(); ++kind) {
    if (const auto layout = wiki_engines()[kind]->guess_layout(url))
      return {{.layout = *layout,
               .language = std::string(before(url.host, ".")),
               .engine = static_cast<EngineKind>(kind)}};
  }
  return {};
}

bool looks_like_api(const Url& url) {
  return std::ranges::any_of(wiki_engines(),
                             [&](const WikiEngine* engine) { return engine->looks_like_api(url); });
}

void add_history(const Snapshot& snapshot, UrlId id, UrlFindings& explanation) {
  const UrlRecord record = snapshot.url(id);
  explanation.linked_from = snapshot.linking_page(record);
  if (record.state == UrlState::Redirect) explanation.redirect_target = snapshot.resolve_redirects(id);
  if (snapshot.page_of(record.id)) explanation.duplicate_of = Duplicates(snapshot).original_of(record.id);
  explanation.record = record;
}

}  // namespace

UrlFindings explain_url(const Url& url, const Snapshot* snapshot, const CrawlSettings& settings,
                        const std::optional<std::string>& robots_text) {
  CrawlRecord crawl = snapshot != nullptr ? snapshot->crawl() : CrawlRecord{};
  if (crawl.sites.empty()) crawl.sites = {url.authority()};
  if (snapshot == nullptr || snapshot->page_count() == 0) crawl.wikis = guess_wiki(url);

  UrlFindings explanation;
  explanation.url = canonical_url(crawl.wikis, url);
  if (snapshot != nullptr) {
    UrlId id = snapshot->find_url(url.normalised().str());
    if (id != 0) explanation.url = url.normalised().str();
    if (id == 0) id = snapshot->find_url(explanation.url);
    if (id != 0) add_history(*snapshot, id, explanation);
  }

  const Url fetched = find_wiki(crawl.wikis, url) || explanation.record ? require_url(explanation.url) : url;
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
  if (wiki_with_api(crawl.wikis, fetched) != nullptr || (snapshot == nullptr && looks_like_api(fetched))) {
    if (decision.accepted() || settings.allow_api) {
      decision = {SkipReason::None, decision.accepted() ? "it is the wiki's API"
                                                        : "it is the wiki's API, which --allow-api opens"};
    }
  } else if (decision.accepted()) {
    ScopeSettings scope = settings.scope;
    if (!explanation.record) scope.max_depth = kNoDepthLimit;
    decision =
        Scope(scope).decide(fetched, explanation.record ? explanation.record->depth : Depth::start().next(),
                            crawl.sites, crawl.wikis);
  }
  const SkipReason skip = explanation.record ? explanation.record->skip : SkipReason::None;
  if (skip == SkipReason::Unreachable || ends_a_series(skip)) decision = {skip, explanation.record->reason};
  explanation.allowed = decision.accepted();
  explanation.reason = decision.reason;
  return explanation;
}

}  // namespace wikicrawl
