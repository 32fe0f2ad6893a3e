#pragma once

#include "url/url.h"

// A rate group is the set of hosts that share one rate limit, because one operator runs them.
namespace wikicrawl {

/// The name of the URL's rate group. A host's ports, schemes and "www." are in one group, and so are all
/// the domains of a wiki farm. On loopback each port is a group of its own.
std::string rate_group_of(const Url& url);

/// The same for a URL's authority.
std::string rate_group_of_authority(const std::string& authority);

}  // namespace wikicrawl
