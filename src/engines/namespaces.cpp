#include "engines/namespaces.h"

#include "engines/wikis.h"

namespace wikicrawl {

std::optional<std::vector<int>> resolve_namespace(const Wiki& wiki, const std::string& name) {
  if (const int id = engine_of(wiki).namespace_of(wiki, replace_all(name, "_", " ") + ":"); id > 0)
    return std::vector{id};
  if (!equals_ignoring_case(name, "main") && !equals_ignoring_case(name, "content")) return std::nullopt;
  std::vector ids{0};
  if (equals_ignoring_case(name, "content")) {
    for (const NamespaceName& content : wiki.content_namespaces) ids.push_back(content.id);
  }
  return ids;
}

std::vector<int> wanted_namespaces(const ScopeSettings& scope, const Wiki* wiki) {
  std::vector<int> wanted = scope.namespaces;
  for (const std::string& name : scope.namespace_names) {
    for (const int id :
         resolve_namespace(wiki != nullptr ? *wiki : Wiki{}, name).value_or(std::vector<int>{})) {
      if (!has(wanted, id)) wanted.push_back(id);
    }
  }
  return wanted;
}

bool wants_namespace(const ScopeSettings& scope, const Wiki* wiki, int id) {
  return has(scope.namespaces, id) ||
         (!scope.namespace_names.empty() && has(wanted_namespaces(scope, wiki), id));
}

std::vector<int> named_namespaces(const CrawlRecord& crawl, const Url& url) {
  const ScopeSettings& scope = crawl.settings.scope;
  const auto match = scope.namespace_names.empty() ? std::nullopt : find_wiki(crawl.wikis, url);
  return match ? wanted_namespaces(scope, match->wiki) : std::vector<int>{};
}

std::vector<NamespaceName> content_left_out(const ScopeSettings& scope, const Wiki& wiki) {
  std::vector<NamespaceName> left_out = wiki.content_namespaces;
  std::erase_if(left_out,
                [&](const NamespaceName& content) { return wants_namespace(scope, &wiki, content.id); });
  return left_out;
}

}  // namespace wikicrawl
