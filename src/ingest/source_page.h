#pragma once

#include "model/page_body.h"
#include "model/page_ids.h"
#include "model/provenance.h"
#include "model/wiki.h"

namespace wikicrawl {

/// One page on its way into the store: from a response, a file's record, or a stored original.
struct SourcePage {
  std::string url;
  PageBody body;
  Provenance provenance = Provenance::Crawl;
  std::optional<std::int64_t> fetched_at;
  std::int64_t revision = 0;  ///< If the source gives one, it overrides the page's own.

  bool is_start = false;              ///< A start page gives its links, whatever its namespace.
  bool expects_wiki = false;          ///< Anything but a wiki's article is a wrong page.
  bool is_outside = false;            ///< --scope follow led to it.
  bool was_open_to_login = false;     ///< It is stored, and its crawl has credentials.
  std::vector<int> named_namespaces;  ///< What the names of --namespace mean on its wiki, if that is known.

  // Wikitext and the HTML of a ZIM file name neither their wiki nor their title.
  const Wiki* wiki = nullptr;
  std::string title;
  PageIds ids{};  ///< Those that the source gives beside the body.
};

}  // namespace wikicrawl
