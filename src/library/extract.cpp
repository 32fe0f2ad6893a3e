#include "wikicrawl/extract.h"

#include "extract/extractor.h"

namespace wikicrawl {

Extraction extract(std::string_view html, std::string_view url) {
  ParsedPage parsed = parse_page(std::string(html), "", require_url(url, "url"), "wikicrawl");
  return {to_public(std::move(parsed.article.page)), urls_of(parsed.links),
          std::move(parsed.article.entries)};
}

}  // namespace wikicrawl
