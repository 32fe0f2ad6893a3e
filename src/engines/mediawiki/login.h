#pragma once

#include "engines/login.h"

namespace wikicrawl::mediawiki {

/// See WikiEngine::begin_login().
std::unique_ptr<WikiLogin> begin_login(const PageMetadata& page, const Url& url, const std::string& user,
                                       const std::string& password);

}  // namespace wikicrawl::mediawiki
