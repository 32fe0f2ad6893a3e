#pragma once

#include "engines/login.h"

namespace wikicrawl::dokuwiki {

/// Sends the login form to `url`, which is any page of the wiki.
std::unique_ptr<WikiLogin> begin_login(const Url& url, const std::string& user, const std::string& password);

bool is_login_cookie(std::string_view name);

}  // namespace wikicrawl::dokuwiki
