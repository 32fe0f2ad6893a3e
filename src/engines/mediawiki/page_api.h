#pragma once

#include "engines/login.h"
#include "engines/mediawiki/api_json.h"

namespace wikicrawl::mediawiki {

/// Pages through action=parse. `site_info` is the "query" of a response with the general facts and the
/// namespaces. `start` stands for the main page if it names no other. Null if the site info is incomplete.
std::shared_ptr<const PageApi> make_page_api(const json& site_info, const Url& start,
                                             const std::string& api_path);

}  // namespace wikicrawl::mediawiki
