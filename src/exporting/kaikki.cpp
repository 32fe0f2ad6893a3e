#include "exporting/kaikki.h"

#include "base/tables.h"

namespace wikicrawl {

namespace {

/// Returns the table's name for one of ours, or else that itself.
std::string_view their_name(std::string_view kind, std::string_view ours) {
  static const std::vector<TableRow> rows = read_table("kaikki.tsv");
  const auto row =
      std::ranges::find_if(rows, [&](const TableRow& cells) { return cells[0] == kind && cells[1] == ours; });
  return row != rows.end() ? (*row)[2] : ours;
}

Strings as_tags(const Strings& labels) {
  Strings tags;
  for (const std::string& label : labels) tags.push_back(replace_all(label, " ", "-"));
  return tags;
}

template <typename Value>
void set_if_any(Json& json, std::string_view key, const Value& value) {
  if (!value.empty()) json.set(key, value);
}

template <typename Items, typename Fill>
void set_objects(Json& json, std::string_view key, const Items& items, const Fill& fill) {
  if (!items.empty()) json.set(key, objects_of(items, fill));
}

void set_words(Json& json, std::string_view key, const Strings& words) {
  set_objects(json, key, words, [](const std::string& word, Json& item) { item.set("word", word); });
}

void fill_sense(const Sense& sense, const Entry& entry, Json& json) {
  json.set("glosses", Strings{sense.gloss});
  if (!sense.labels.empty())
    json.set("raw_glosses", Strings{"(" + join(sense.labels, ", ") + ") " + sense.gloss});
  Strings tags = as_tags(sense.labels);
  tags.insert(tags.end(), sense.tags.begin(), sense.tags.end());
  // It repeats the word's own tags on each sense.
  tags.insert(tags.end(), entry.tags.begin(), entry.tags.end());
  if (!sense.form_of.empty()) tags.emplace_back(sense.inflected ? "form-of" : "alt-of");
  set_if_any(json, "tags", without_repeats(std::move(tags)));
  set_words(json, sense.inflected ? "form_of" : "alt_of", sense.form_of);
  set_objects(json, "examples", sense.examples,
              [](const std::string& text, Json& item) { item.set("text", text).set("type", "example"); });
}

void set_relations(const Entry& entry, std::vector<Inflection>& forms, Json& json) {
  Strings kinds;
  for (const Relation& relation : entry.relations) add_once(kinds, relation.kind);
  for (const std::string& kind : kinds) {
    Strings words;
    for (const Relation& relation : entry.relations) {
      if (relation.kind != kind) continue;
      kind == "alternative" ? forms.push_back({relation.word, {kind}}) : words.push_back(relation.word);
    }
    set_words(json, their_name("relation", kind), words);
  }
}

}  // namespace

Json kaikki_json(const Entry& entry) {
  Json json = Json::object();
  json.set("word", entry.word)
      .set("lang", entry.lang)
      .set("lang_code", entry.lang_code.empty() ? "unknown" : entry.lang_code)
      .set("pos", their_name("pos", entry.pos));
  json.set("senses", entry.senses.empty()
                         ? objects_of(Strings{"no-gloss"}, [](const std::string& tag,
                                                              Json& item) { item.set("tags", Strings{tag}); })
                         : objects_of(entry.senses, [&](const Sense& sense, Json& item) {
                             fill_sense(sense, entry, item);
                           }));
  set_if_any(json, "tags", entry.tags);
  std::vector<Inflection> forms = entry.inflections;
  set_relations(entry, forms, json);
  set_objects(json, "forms", forms, [](const Inflection& each, Json& item) {
    set_if_any(item.set("form", each.form), "tags", each.tags);
  });
  set_objects(json, "sounds", entry.pronunciations, [](const Pronunciation& each, Json& item) {
    set_if_any(item.set("ipa", each.ipa), "tags", as_tags(each.accents));
  });
  set_objects(json, "translations", entry.translations, [](const Translation& each, Json& item) {
    item.set("lang", each.lang).set("word", each.word);
    set_if_any(item, "code", each.lang_code);
    set_if_any(item, "lang_code", each.lang_code);
    set_if_any(item, "sense", each.sense);
  });
  set_if_any(json, "etymology_text", entry.etymology);
  if (!entry.hyphenation.empty())
    json.set("hyphenations", objects_of(std::vector<Strings>{entry.hyphenation},
                                        [](const Strings& parts, Json& item) { item.set("parts", parts); }));
  return json;
}

}  // namespace wikicrawl
