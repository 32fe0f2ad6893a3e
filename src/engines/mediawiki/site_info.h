#pragma once

#include <string>
#include <string_view>

#include "engines/engine.h"
#include "model/wiki_settings.h"

namespace wikicrawl::mediawiki {

/// What the API's meta=siteinfo says of a wiki.
struct SiteInfo {
  std::string main_page_url;
  WikiSettings settings;
};

/// Returns the request that describes the wiki whose api.php has this address.
Url wiki_info_url(const Url& api);
/// Parses a response with site information. The reply's `wiki` is set if it is Ok.
ListingReply read_wiki_info(const Url& api, std::string_view body);

/// Reads a saved response. Returns nothing for other JSON, and throws Error for damaged text.
std::optional<SiteInfo> read_saved_site_info(std::string_view text);

}  // namespace wikicrawl::mediawiki
