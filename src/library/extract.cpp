#include "wikicrawl/extract.h"

#include "extract/extractor.h"
#include "library/public_types.h"

namespace wikicrawl {

Extraction extract(std::string_view html, std::string_view url) {
  ParsedPage parsed = parse_page(std::string(html), "", require_url(url), "wikicrawl");
  Extraction extraction{to_public(std::move(parsed.article.page)), urls_of(parsed.links), {}};
  for (DictionaryEntry& entry : parsed.article.entries)
    extraction.entries.push_back(to_public(std::move(entry)));
  return extraction;
}

std::vector<DetailedEntry> extract_detailed_entries(std::string_view html, std::string_view url) {
  ParsedPage parsed = parse_page(std::string(html), "", require_url(url), "wikicrawl");
  std::vector<DetailedEntry> entries;
  for (DictionaryEntry& entry : parsed.article.entries) entries.push_back(to_detailed(std::move(entry)));
  return entries;
}

}  // namespace wikicrawl
