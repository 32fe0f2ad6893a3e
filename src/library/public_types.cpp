#include "library/public_types.h"

namespace wikicrawl {

Page to_public(PageContent page) {
  return {.url = std::move(page.url),
          .title = std::move(page.title),
          .description = std::move(page.description),
          .lang = std::move(page.lang),
          .namespace_id = page.namespace_id,
          .revision = page.revision,
          .fetched_at = page.fetched_at,
          .source = std::string(name_of(page.source)),
          .categories = std::move(page.categories),
          .text = std::move(page.text),
          .duplicate_of = std::move(page.duplicate_of),
          .licence = std::move(page.licence)};
}

Entry to_public(DictionaryEntry entry) {
  Entry result{.word = std::move(entry.word),
               .lang = std::move(entry.lang),
               .lang_code = std::move(entry.lang_code),
               .pos = std::move(entry.pos),
               .lemma = entry.lemma,
               .form_of = std::move(entry.form_of),
               .ipa = std::move(entry.ipa),
               .forms = std::move(entry.forms),
               .url = std::move(entry.url)};
  for (WordSense& sense : entry.senses) {
    result.senses.push_back(
        {std::move(sense.gloss), std::move(sense.labels), std::move(sense.form_of), sense.inflected});
  }
  for (FormLabels& form : entry.labelled_forms)
    result.labelled_forms.push_back({std::move(form.form), std::move(form.labels)});
  return result;
}

}  // namespace wikicrawl
