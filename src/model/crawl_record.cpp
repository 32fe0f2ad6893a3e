#include "model/crawl_record.h"

namespace wikicrawl {

std::string listing_subject(const CrawlSettings& settings) {
  Strings parts = settings.categories;
  for (const int id : settings.scope.namespaces) parts.push_back(std::to_string(id));
  for (const std::string& name : settings.scope.namespace_names) parts.push_back(":" + name);
  std::ranges::sort(parts);
  return join(parts, "|");
}

}  // namespace wikicrawl
