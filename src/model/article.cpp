#include "model/article.h"

#include <algorithm>
#include <utility>

namespace wikicrawl {

namespace {

/// Those that `list` had before are not repeated.
template <typename Item>
void add_new(std::vector<Item>& list, const std::vector<Item>& more) {
  const auto own = std::ssize(list);
  for (const Item& item : more) {
    if (std::find(list.begin(), list.begin() + own, item) == list.begin() + own) list.push_back(item);
  }
}

}  // namespace

std::vector<InflectedForm> inflections_of(const DictionaryEntry& entry) {
  std::vector<InflectedForm> inflections = entry.inflections;
  for (const std::string& form : inflections.empty() ? entry.forms : Strings{})
    inflections.push_back({form, {}});
  return inflections;
}

void add_supplement(const Supplement& supplement, std::vector<DictionaryEntry>& entries) {
  bool is_first = true;
  for (DictionaryEntry& entry : entries) {
    if (entry.lang_code != supplement.lang_code || entry.pos != supplement.pos || !entry.lemma) continue;
    add_new(entry.forms, supplement.forms);
    add_new(entry.inflections, supplement.inflections);
    // Homonyms share their forms, but not their meanings.
    if (!std::exchange(is_first, false)) continue;
    add_new(entry.translations, supplement.translations);
    add_new(entry.relations, supplement.relations);
  }
}

}  // namespace wikicrawl
