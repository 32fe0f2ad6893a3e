#include "exporting/records.h"

namespace wikicrawl {
namespace {

void fill_relation(const Relation& relation, Json& json) {
  json.set("kind", relation.kind).set("word", relation.word);
}

void fill_example(const Example& example, Json& json) {
  json.set("text", example.text)
      .set("translation", Json::or_null(example.translation))
      .set("romanization", Json::or_null(example.romanization))
      .set("source", Json::or_null(example.source));
}

void fill_sense(const Sense& sense, Json& json) {
  json.set("gloss", sense.gloss)
      .set("labels", sense.labels)
      .set("tags", sense.tags)
      .set("examples", sense.examples);
  if (sense.parent) json.set("parent", *sense.parent);
  json.set_if_any("topics", sense.topics);
  if (!sense.relations.empty()) json.set("relations", objects_of(sense.relations, fill_relation));
  if (!sense.usage_examples.empty())
    json.set("usage_examples", objects_of(sense.usage_examples, fill_example));
  if (!sense.quotations.empty()) json.set("quotations", objects_of(sense.quotations, fill_example));
}

void add_learner_fields(const Entry& entry, Json& json) {
  json.set("shown", entry.shown.empty() ? entry.word : entry.shown)
      .set("romanization", Json::or_null(entry.romanization))
      .set("ruby", objects_of(entry.ruby,
                              [](const Ruby& each, Json& item) {
                                item.set("text", each.text).set("reading", each.reading);
                              }))
      .set("headword_line", Json::or_null(entry.headword_line))
      .set("audio",
           objects_of(entry.audio,
                      [](const Audio& each, Json& item) {
                        item.set("file", each.file).set("url", each.url).set("accents", each.accents);
                      }))
      .set("etymology_number",
           entry.etymology_number > 0 ? std::optional<std::int64_t>(entry.etymology_number) : std::nullopt)
      .set("descendants", objects_of(entry.descendants,
                                     [](const Descendant& each, Json& item) {
                                       item.set("lang_code", Json::or_null(each.lang_code))
                                           .set("lang", each.lang)
                                           .set("word", Json::or_null(each.word))
                                           .set("romanization", Json::or_null(each.romanization))
                                           .set("depth", each.depth);
                                     }))
      .set("categories", entry.categories);
}

}  // namespace

Json entry_json(const Entry& entry) {
  Json json = Json::object();
  json.set("word", entry.word)
      .set("lang", entry.lang)
      .set("lang_code", Json::or_null(entry.lang_code))
      .set("pos", entry.pos)
      .set("lemma", entry.lemma)
      .set("form_of", entry.form_of)
      .set("senses", objects_of(entry.senses, fill_sense))
      .set("ipa", entry.ipa)
      .set("forms", entry.forms)
      .set("url", entry.url)
      .set("tags", entry.tags)
      .set("inflections",
           objects_of(entry.inflections,
                      [](const Inflection& each, Json& item) {
                        item.set("form", each.form).set("tags", each.tags);
                        item.set_if_any("shown", each.shown).set_if_any("romanization", each.romanization);
                      }))
      .set("pronunciations", objects_of(entry.pronunciations,
                                        [](const Pronunciation& each, Json& item) {
                                          item.set("ipa", each.ipa).set("accents", each.accents);
                                        }))
      .set("translations", objects_of(entry.translations,
                                      [](const Translation& each, Json& item) {
                                        item.set("lang_code", Json::or_null(each.lang_code))
                                            .set("lang", each.lang)
                                            .set("word", each.word)
                                            .set("sense", Json::or_null(each.sense));
                                      }))
      .set("relations", objects_of(entry.relations, fill_relation))
      .set("etymology", Json::or_null(entry.etymology))
      .set("hyphenation", entry.hyphenation);
  add_learner_fields(entry, json);
  return json;
}

}  // namespace wikicrawl
