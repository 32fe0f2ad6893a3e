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

DetailedEntry to_detailed(DictionaryEntry entry) {
  DetailedEntry result;
  for (WordSense& sense : entry.senses)
    result.sense_details.push_back({std::move(sense.tags), std::move(sense.examples)});
  for (InflectedForm& each : entry.inflections)
    result.inflections.push_back({std::move(each.form), std::move(each.tags)});
  for (Transcription& each : entry.pronunciations)
    result.pronunciations.push_back({std::move(each.ipa), std::move(each.accents)});
  for (TranslatedWord& each : entry.translations)
    result.translations.push_back(
        {std::move(each.lang_code), std::move(each.lang), std::move(each.word), std::move(each.sense)});
  for (RelatedWord& each : entry.relations)
    result.relations.push_back({std::move(each.kind), std::move(each.word)});
  result.tags = std::move(entry.tags);
  result.etymology = std::move(entry.etymology);
  result.hyphenation = std::move(entry.hyphenation);
  static_cast<Entry&>(result) = to_public(std::move(entry));
  return result;
}

}  // namespace wikicrawl
