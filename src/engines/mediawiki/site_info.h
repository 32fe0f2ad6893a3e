#pragma once

#include <string>
#include <string_view>

#include "model/wiki_settings.h"

namespace wikicrawl::mediawiki {

/// What the API's meta=siteinfo says of a wiki.
struct SiteInfo {
  std::string main_page_url;
  WikiSettings settings;
};

/// From a saved response. Throws Error if the text is none.
SiteInfo read_saved_site_info(std::string_view text);

}  // namespace wikicrawl::mediawiki
