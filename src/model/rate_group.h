#pragma once

#include "url/url.h"

namespace wikicrawl {

/// Returns the name of the URL's site: its host without "www.", and its port. Each has its own queue and
/// outages.
std::string site_of(const Url& url);

/// Returns the name of the URL's rate group: the sites that share one rate limit, because one operator runs
/// them. A host's ports are in one group, and so are all the domains of a wiki farm. On loopback each port is
/// a group of its own.
std::string rate_group_of(const Url& url);

/// Returns a URL with only the host and the port of "host" or "host:port".
Url url_of_authority(const std::string& authority);

}  // namespace wikicrawl
