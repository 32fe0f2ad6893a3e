#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/wiki.h"
#include "model/wiki_settings.h"

namespace wikicrawl::mediawiki {

/// Returns the settings of one of Wikimedia's wikis, as far as its table has them. The wiki is known by its
/// host, else by its database, else by its project's name. Nothing for any other wiki.
std::optional<WikiSettings> wikimedia_settings(const Wiki& wiki, std::string_view database);

/// Returns the name under which the wiki at this host is dumped. Empty if the host is unknown.
std::string wikimedia_database(std::string_view host);

}  // namespace wikicrawl::mediawiki
