#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "url/url.h"

namespace wikicrawl {

/// A page of a ZIM file, without what Kiwix has added to the wiki's HTML.
struct KiwixPage {
  explicit KiwixPage(std::string_view stored);

  std::string html;
  std::optional<Url> wiki_url;  ///< The page's address on the wiki, if it gives one.
  std::int64_t revision = 0;
  std::string licence;
  std::string page_name;        ///< Set if it is a page as MediaWiki serves it.
  std::string redirect;         ///< The relative address that it only leads on to, or empty.
  bool is_placeholder = false;  ///< Kiwix could not fetch the page.
};

}  // namespace wikicrawl
