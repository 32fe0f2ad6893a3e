#include "model/crawl_record.h"

namespace wikicrawl {

std::string listing_subject(const CrawlSettings& settings) {
  Strings parts = settings.categories;
  for (const int id : settings.scope.namespaces) parts.push_back(std::to_string(id));
  std::ranges::sort(parts);
  return join(parts, "|");
}

}  // namespace wikicrawl
