#pragma once

#include "base/strings.h"
#include "html/document.h"
#include "model/page_ids.h"
#include "model/wiki.h"
#include "robots/page_directives.h"

namespace wikicrawl {

class SiteEngine;

/// What a page says about itself. Text that it does not give is empty.
struct PageFacts {
  const SiteEngine* engine = nullptr;  ///< The engine that generated the page.
  Url base;                            ///< What its links are relative to.
  std::string html_title;
  std::string description;
  std::string language;
  std::string licence;
  std::optional<std::int64_t> edited_at;
  PageDirectives directives;
  std::optional<Url> refresh_target;  ///< Where a meta refresh leads within seconds.

  // A wiki's engine fills in the rest.
  bool is_wiki_page = false;
  bool has_wiki_skin = false;  ///< Served by a wiki, not just pasted from one.
  std::optional<Wiki> wiki;    ///< Missing if the page does not show how titles map to URLs.
  std::string page_name;       ///< The full title, with the namespace.
  std::string redirected_from;
  std::string
      redirects_to;     ///< Of a redirect that the wiki shows and does not follow: a broken or a double one.
  std::string variant;  ///< Of its language, if the wiki can convert that.
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  PageIds ids;
  Strings categories;         ///< Without hidden ones.
  bool is_missing = false;    ///< The wiki has no such page.
  bool is_forbidden = false;  ///< The wiki does not let this reader see the page.
  bool is_login_page = false;
  bool may_be_indexed_later = false;  ///< Its noindex looks like the wiki's index delay after an edit.
  bool is_main_page = false;
};

/// Detects the page's engine and reads the facts with it. `agent` decides which robots directives apply.
PageFacts read_page_facts(const html::Document& document, const Url& url, std::string_view agent);

}  // namespace wikicrawl
