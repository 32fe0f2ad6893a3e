#include "support/pages.h"

#include <fmt/format.h>

#include "base/json_writer.h"
#include "url/percent.h"

namespace wikicrawl::testing {

std::string wiki_path(std::string_view title) {
  return "/wiki/" + percent_encode_all_but(replace_all(title, " ", "_"), ":/");
}

std::string WikiPage::html() const {
  Json config = Json::object();
  config.set("wgNamespaceNumber", namespace_id)
      .set("wgPageName", replace_all(title, " ", "_"))
      .set("wgRevisionId", revision);
  if (!redirected_from.empty()) config.set("wgRedirectedFrom", redirected_from);
  return fmt::format(
      R"html(<!DOCTYPE html><html lang="{0}"><head><meta charset="UTF-8"><title>{1} - Testwiki</title>{2}
<script>RLCONF={3};</script><link rel="canonical" href="{4}"><link rel="search" title="Testwiki ({0})"></head>
<body class="mediawiki"><h1 id="firstHeading">{1}</h1><div id="mw-content-text"><div class="mw-parser-output">{5}</div></div>
<div id="mw-panel"><a href="/wiki/Sidebar_page">Sidebar</a></div></body></html>)html",
      lang, title, head, config.compact(), wiki_path(title), content);
}

std::string wiki_links(const Strings& titles) {
  std::string html;
  for (const std::string& title : titles) html += fmt::format(R"(<a href="{}"></a>)", wiki_path(title));
  return html;
}

ParsedPage parse(const std::string& html, std::string_view url) {
  return parse_page(html, "", require_url(url), "wikicrawl");
}

}  // namespace wikicrawl::testing
