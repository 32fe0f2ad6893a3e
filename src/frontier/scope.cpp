#include "frontier/scope.h"

#include <fmt/format.h>

#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "url/percent.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

std::vector<Pattern> compile(const Strings& expressions, std::string_view option) {
  std::vector<Pattern> patterns;
  for (const std::string& expression : expressions) patterns.emplace_back(expression, option);
  return patterns;
}

Decision reject(SkipReason skip, std::string reason) { return {skip, std::move(reason)}; }

}  // namespace

Scope::Scope(ScopeSettings settings)
    : settings_(std::move(settings)),
      include_(compile(settings_.include, "include")),
      exclude_(compile(settings_.exclude, "exclude")),
      prefer_(compile(settings_.prefer, "prefer")) {}

Decision Scope::decide(const Url& url, Depth depth, const Strings& sites, const Wikis& wikis) const {
  if (!has(sites, url.authority())) {
    if (settings_.links == LinkScope::Internal || depth.is_start() || url.target().size() > kMaxUrlBytes)
      return reject(SkipReason::OtherSite,
                    "it is on another site than " + (sites.size() > 3 ? "the crawl's" : join(sites, ", ")));
    Decision decision = decide_outside(url, depth.on_side(true).links_from_edge());
    decision.outside = true;
    return decision;
  }
  depth = depth.on_side(false);
  Decision decision = decide_by_kind(url, wikis);
  if (depth.is_start())
    return {SkipReason::None, "it is a start URL", true,
            decision.links_only || decision.skip == SkipReason::Namespace};
  if (decision.accepted()) decision = apply_patterns(url, std::move(decision));
  if (decision.accepted() && depth.value > settings_.max_depth) {
    return reject(SkipReason::Depth, fmt::format("it lies beyond --max-depth {}", settings_.max_depth));
  }
  return decision;
}

Decision Scope::decide_outside(const Url& url, std::uint32_t distance) const {
  if (settings_.links == LinkScope::Fringe) return reject(SkipReason::Fringe, "it is on another site");
  if (distance > settings_.external_depth)
    return reject(SkipReason::Fringe, "it lies beyond --external-depth");
  const Decision by_kind = decide_by_kind(url, {});
  // --include selects pages of the wiki, so only --exclude applies to other sites.
  const Decision by_pattern = apply_patterns(url, {});
  if (!by_kind.accepted()) return reject(SkipReason::Fringe, by_kind.reason);
  if (by_pattern.skip == SkipReason::Excluded) return reject(SkipReason::Fringe, by_pattern.reason);
  return {SkipReason::None, "it is on another site, within --external-depth"};
}

Decision Scope::decide_by_kind(const Url& url, const Wikis& wikis) const {
  if (url.path.size() + url.query.value_or("").size() > kMaxUrlBytes) {
    return reject(SkipReason::NotAnArticle, fmt::format("it is over {} bytes long", kMaxUrlBytes));
  }
  const auto match = find_wiki(wikis, url);
  if (!match) {
    if (const auto trap = find_trap(url)) {
      // Trap detection is a heuristic, so an --include pattern that matches the URL's last part overrides it.
      const std::string last_part = percent_decode(url.target().substr(url.path.rfind('/')));
      const auto names_it = [&](const Pattern& pattern) {
        return pattern.found_in(last_part) && !pattern.found_in("/");
      };
      if (std::ranges::none_of(include_, names_it)) return reject(SkipReason::NotAnArticle, "it is " + *trap);
    }
    if (names_a_file(url)) return reject(SkipReason::NotHtml, "its extension is not that of a page");
    return {SkipReason::None, "it is a page of the site"};
  }

  const int id = engine_of(*match->wiki).namespace_of(*match->wiki, match->address.title);
  const PageAddress::View view = match->address.view;
  if (view == PageAddress::View::Page && wants_namespace(settings_, match->wiki, id))
    return {SkipReason::None, "it is an article"};
  if (view != PageAddress::View::Other && id == kCategoryNamespace) {
    return {SkipReason::None, "it is a category page, which is read for its links", false, true};
  }
  if (view != PageAddress::View::Page) {
    return reject(SkipReason::NotAnArticle,
                  "it is an edit, history, print or other view, and not the article");
  }
  if (id < 0) return reject(SkipReason::Namespace, "it is a special page");
  return reject(SkipReason::Namespace,
                fmt::format("it is in namespace {0}, which takes --namespace {0}", id));
}

Decision Scope::apply_patterns(const Url& url, Decision decision) const {
  if (include_.empty() && exclude_.empty() && prefer_.empty()) return decision;
  const std::string decoded = percent_decode(url.str());
  const std::string spaced = replace_all(decoded, "_", " ");  // A wiki treats _ as a space.
  const auto first_match = [&](const std::vector<Pattern>& patterns) {
    const auto found = std::ranges::find_if(patterns, [&](const Pattern& pattern) {
      return pattern.found_in(decoded) || (contains(pattern.expression(), " ") && pattern.found_in(spaced));
    });
    return found == patterns.end() ? nullptr : &*found;
  };
  if (const Pattern* pattern = first_match(exclude_)) {
    return reject(SkipReason::Excluded, fmt::format("it matches --exclude '{}'", pattern->expression()));
  }
  if (!include_.empty() && first_match(include_) == nullptr) {
    return reject(SkipReason::NotIncluded, "it matches no --include");
  }
  decision.preferred = first_match(prefer_) != nullptr;
  return decision;
}

}  // namespace wikicrawl
