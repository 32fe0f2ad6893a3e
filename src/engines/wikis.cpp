#include "engines/wikis.h"

#include "url/traps.h"

namespace wikicrawl {

std::optional<WikiMatch> find_wiki(const Wikis& wikis, const Url& url) {
  std::optional<WikiMatch> best;
  for (const Wiki& wiki : wikis) {
    if (best && best->wiki->layout.base.path.size() >= wiki.layout.base.path.size()) continue;
    if (auto address = engine_of(wiki).address_of(wiki, url)) best = WikiMatch{&wiki, std::move(*address)};
  }
  return best;
}

const Wiki* wiki_at_origin(const Wikis& wikis, std::string_view origin) {
  const auto found = std::ranges::find(wikis, origin, &Wiki::origin);
  return found == wikis.end() ? nullptr : &*found;
}

const Wiki* wiki_with_api(const Wikis& wikis, const Url& api_url) {
  const auto found = std::ranges::find_if(wikis, [&](const Wiki& wiki) {
    return wiki.api_path == api_url.path && wiki.origin() == api_url.origin();
  });
  return found == wikis.end() ? nullptr : &*found;
}

std::string canonical_url(const Wikis& wikis, const Url& url) {
  const auto match = find_wiki(wikis, url);
  return match ? engine_of(*match->wiki).canonical_url(*match->wiki, url, match->address)
               : without_session(url.normalised()).str();
}

void learn_wiki(Wikis& wikis, const Wiki& seen) {
  const auto known =
      std::ranges::find_if(wikis, [&](const Wiki& wiki) { return wiki.layout.base == seen.layout.base; });
  if (known == wikis.end()) return wikis.push_back(seen);
  if (known->api_path.empty()) known->api_path = seen.api_path;
  if (known->licence.empty()) known->licence = seen.licence;
  if (!seen.content_namespaces.empty()) known->content_namespaces = seen.content_namespaces;
  if (seen.titles_in_a_request != 0) known->titles_in_a_request = seen.titles_in_a_request;
  known->links_show_titles = seen.links_show_titles;
  known->capitalises_titles |= seen.capitalises_titles;
  for (const NamespaceName& name : seen.own_namespaces) engine_of(*known).learn_namespace(*known, name);
}

}  // namespace wikicrawl
