#include "model/wiki_settings.h"

#include <algorithm>

namespace wikicrawl {

NamespaceSettings& WikiSettings::namespace_with(int id) {
  const auto place = std::ranges::lower_bound(namespaces, id, {}, &NamespaceSettings::id);
  return place != namespaces.end() && place->id == id ? *place : *namespaces.insert(place, {id});
}

void WikiSettings::overlay(const WikiSettings& other) {
  const auto take = [](auto& own, const auto& given) {
    if (given != std::remove_cvref_t<decltype(given)>{}) own = given;
  };
  source = std::max(source, other.source);
  take(database, other.database);
  take(interwikis, other.interwikis);
  take(magic_words, other.magic_words);
  take(extension_tags, other.extension_tags);
  for (const NamespaceSettings& given : other.namespaces) {
    NamespaceSettings& own = namespace_with(given.id);
    take(own.name, given.name);
    take(own.canonical_name, given.canonical_name);
    take(own.capitalises_titles, given.capitalises_titles);
    take(own.has_subpages, given.has_subpages);
    take(own.is_content, given.is_content);
    for (const std::string& alias : given.aliases) add_once(own.aliases, alias);
  }
}

WikiSettings updated_settings(WikiSettings stored, const WikiSettings& seen) {
  if (seen.source >= stored.source) return seen;
  for (const NamespaceSettings& given : seen.namespaces) {
    if (NamespaceSettings& own = stored.namespace_with(given.id); own.name.empty() && !given.name.empty())
      own = given;
  }
  return stored;
}

}  // namespace wikicrawl
