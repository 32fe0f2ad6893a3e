#include "model/article.h"

#include <algorithm>
#include <utility>

#include "model/infoboxes.h"

namespace wikicrawl {

namespace {

/// Appends the items that `list` did not have before.
template <typename Item>
void add_new(std::vector<Item>& list, const std::vector<Item>& more) {
  const auto own = std::ssize(list);
  for (const Item& item : more) {
    if (std::find(list.begin(), list.begin() + own, item) == list.begin() + own) list.push_back(item);
  }
}

}  // namespace

std::vector<InputHash> Article::all_reads() const {
  std::vector<InputHash> all = render_reads;
  all.insert(all.end(), data_reads.sources.begin(), data_reads.sources.end());
  return without_repeats(std::move(all));
}

Page to_public(const Article& article) {
  const PageContent& page = article.page;
  return {.url = page.url,
          .title = page.title,
          .description = page.description,
          .lang = page.lang,
          .namespace_id = page.namespace_id,
          .revision = page.revision,
          .fetched_at = page.fetched_at,
          .source = std::string(name_of(page.source)),
          .categories = page.categories,
          .text = page.text,
          .licence = page.licence,
          .page_id = page.ids.page_id > 0 ? std::optional(page.ids.page_id) : std::nullopt,
          .edited_at = page.edited_at,
          .wikidata_id = page.ids.wikidata_id,
          .infoboxes = infoboxes_of(article),
          .has_math = article.structure.has_math};
}

void add_supplement(const Supplement& supplement, std::vector<Entry>& entries) {
  bool is_first = true;
  for (Entry& entry : entries) {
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
