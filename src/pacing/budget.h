#pragma once

#include <string>

#include "url/url.h"

namespace wikicrawl {

/// Names the request budget that a URL draws on. Ports, schemes and "www." share one, and so do all
/// the domains of a wiki farm. On loopback each port is a site of its own.
std::string budget_of(const Url& url);
/// The same for a URL's authority.
std::string budget_of_site(const std::string& authority);

}  // namespace wikicrawl
