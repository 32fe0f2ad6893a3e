#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/strings.h"
#include "engines/mediawiki/titles.h"
#include "html/document.h"
#include "robots/page_directives.h"
#include "url/url.h"

namespace wikicrawl {

/// What a page says about itself. Text that it does not give is empty.
struct PageFacts {
  Url base;  ///< What its links are relative to.
  std::string html_title;
  std::string description;
  std::string language;
  std::string licence;
  PageDirectives directives;

  bool is_mediawiki = false;
  bool has_wiki_skin = false;  ///< A MediaWiki served it; its content was not just pasted from one.
  std::optional<Wiki> wiki;    ///< Missing if the page does not show how titles map to URLs.
  std::string page_name;       ///< The full title, with the namespace.
  std::string redirected_from;
  std::string special_page;  ///< Its English name, on a special page.
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<Strings> categories;
  bool is_missing = false;  ///< The wiki has no such page.
  bool is_main_page = false;
};

/// `agent` decides which robots directives apply.
PageFacts read_page_facts(const html::Document& document, const Url& url, std::string_view agent);

}  // namespace wikicrawl
