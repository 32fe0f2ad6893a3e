#pragma once

#include "engines/engines.h"

// Look-ups among the wikis that a crawl has discovered.
namespace wikicrawl {

struct WikiMatch {
  const Wiki* wiki;
  PageAddress address;
};

/// Returns the wiki that has this URL. Of several on one host, the one with the longest path wins.
std::optional<WikiMatch> find_wiki(const Wikis& wikis, const Url& url);
/// Finds a wiki, as does the next function. Both return null if there is none.
const Wiki* wiki_at_origin(const Wikis& wikis, std::string_view origin);
const Wiki* wiki_with_api(const Wikis& wikis, const Url& api_url);

/// Returns the canonical form of `url`, whether or not it is on a wiki.
std::string canonical_url(const Wikis& wikis, const Url& url);

/// Adds the wiki, or merges it into the known one with the same base URL.
void learn_wiki(Wikis& wikis, const Wiki& seen);

}  // namespace wikicrawl
