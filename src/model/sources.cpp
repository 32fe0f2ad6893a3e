#include "model/sources.h"

#include <array>

namespace wikicrawl {

const char* source_name(SourceKind kind) {
  constexpr std::array kNames{"the API",
                              "the sitemap",
                              "the API's category list",
                              "the category's page list",
                              "the list of titles",
                              "the list of changes",
                              "the dump",
                              "the index"};
  return kNames.at(static_cast<std::size_t>(kind));
}

const char* source_key(SourceKind kind) {
  constexpr std::array kKeys{"api",    "sitemap", "category-api", "category-pages",
                             "titles", "changes", "dump",         "index"};
  return kKeys.at(static_cast<std::size_t>(kind));
}

}  // namespace wikicrawl
