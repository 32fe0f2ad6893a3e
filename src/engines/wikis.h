#pragma once

#include "engines/engines.h"

// Look-ups among the wikis that a crawl has met.
namespace wikicrawl {

struct WikiMatch {
  const Wiki* wiki;
  PageAddress address;
};

/// The wiki that has this URL. Of several on one host, the one with the longest path wins.
std::optional<WikiMatch> find_wiki(const Wikis& wikis, const Url& url);
/// Both return null if there is none.
const Wiki* wiki_at_origin(const Wikis& wikis, std::string_view origin);
const Wiki* wiki_with_api(const Wikis& wikis, const Url& api_url);

/// One URL for all spellings of `url`, on a wiki or not.
std::string canonical_url(const Wikis& wikis, const Url& url);

/// Allows for what a wiki changes by itself: the case of the first letter, and the name of the namespace.
bool is_same_title(const Wiki& wiki, std::string_view one, std::string_view other);

/// Adds the wiki, or merges it into the known one with the same base URL.
void learn_wiki(Wikis& wikis, const Wiki& seen);

}  // namespace wikicrawl
