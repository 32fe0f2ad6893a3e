#pragma once

#include "model/crawl_record.h"

// --namespace takes numbers, which apply to every wiki, and names, which are resolved per wiki.
namespace wikicrawl {

/// Returns the ids that a --namespace stands for. Nothing if the wiki is not known to have it. "main" is 0,
/// and "content" is all its content namespaces.
std::optional<std::vector<int>> resolve_namespace(const Wiki& wiki, const std::string& name);

/// Returns the namespaces whose pages enter the corpus. `wiki` may be null.
std::vector<int> wanted_namespaces(const ScopeSettings& scope, const Wiki* wiki);
bool wants_namespace(const ScopeSettings& scope, const Wiki* wiki, int id);

/// Returns the namespaces that --namespace gives by name, resolved for this URL's wiki; empty if it gives no
/// names.
std::vector<int> named_namespaces(const CrawlRecord& crawl, const Url& url);

/// Returns the wiki's content namespaces that the crawl leaves out.
std::vector<NamespaceName> content_left_out(const ScopeSettings& scope, const Wiki& wiki);

}  // namespace wikicrawl
