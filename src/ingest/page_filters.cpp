#include "ingest/page_filters.h"

#include <fmt/format.h>

#include "engines/namespaces.h"

namespace wikicrawl {

std::optional<Skip> skip_for(const PageFacts& facts, const SourcePage& page, const ScopeSettings& scope) {
  const bool is_wanted = has(page.named_namespaces, facts.namespace_id) ||
                         wants_namespace(scope, facts.wiki ? &*facts.wiki : nullptr, facts.namespace_id);
  if (facts.is_wiki_page && !is_wanted) {
    const std::string detail = fmt::format("it is in namespace {}", facts.namespace_id);
    if (page.is_start || facts.namespace_id == kCategoryNamespace)
      return Skip{SkipReason::LinksOnly, detail + ", and was read for its links"};
    return Skip{SkipReason::Namespace, detail};
  }
  if (facts.directives.noindex) return Skip{SkipReason::Noindex, "the page says noindex"};
  return std::nullopt;
}

PageLinks links_to_follow(ParsedPage& parsed, const Url& url, const ScopeSettings& scope) {
  if (parsed.facts.directives.nofollow) return {};
  PageLinks links{.are_wiki_pages = parsed.facts.wiki && parsed.facts.has_wiki_skin};
  const std::string own_prefix = url.origin() + "/";
  for (Link& link : parsed.links) {
    if (link.internal) {
      links.internal.push_back(std::move(link.url));
    } else if (scope.links != LinkScope::Internal && !link.url.starts_with(own_prefix)) {
      links.outside.push_back(std::move(link.url));
    }
  }
  return links;
}

}  // namespace wikicrawl
