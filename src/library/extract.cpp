#include "wikicrawl/extract.h"

#include "extract/extractor.h"

namespace wikicrawl {

Extraction extract(std::string_view html, std::string_view url) {
  ParsedPage parsed = parse_page(std::string(html), "", require_url(url), "wikicrawl");
  Extraction extraction{std::move(parsed.article.page), {}, std::move(parsed.article.entries)};
  extraction.page.source = "file";
  for (Link& link : parsed.links) extraction.links.push_back(std::move(link.url));
  return extraction;
}

}  // namespace wikicrawl
