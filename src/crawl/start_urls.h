#pragma once

#include <string>

#include "crawl/frontier.h"

// Whether a crawl can get anywhere from its start URLs.
namespace wikicrawl {

/// Why the site's part of the crawl must not go on, if robots.txt closes all its start URLs; else empty.
std::string closed_start(const Frontier& frontier, SiteId site);

/// For a crawl that has run out of URLs. Says why, if every start URL led to a closed path or off the
/// site; else returns an empty string. Throws Error if they are all dead links.
std::string fruitless_start(const Frontier& frontier);

}  // namespace wikicrawl
