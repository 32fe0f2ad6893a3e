#include "exporting/kaikki.h"

#include "base/tables.h"
#include "engines/mediawiki/media_files.h"
#include "extract/dictionary/topics.h"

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

template <typename Items, typename Fill>
void set_objects(Json& json, std::string_view key, const Items& items, const Fill& fill) {
  if (!items.empty()) json.set(key, objects_of(items, fill));
}

void set_words(Json& json, std::string_view key, const Strings& words) {
  set_objects(json, key, words, [](const std::string& word, Json& item) { item.set("word", word); });
}

/// Writes each kind of relation under its name, but for the alternative forms.
void set_relations(const std::vector<Relation>& relations, Json& json) {
  Strings kinds;
  for (const Relation& relation : relations) add_once(kinds, relation.kind);
  std::erase(kinds, "alternative");
  for (const std::string& kind : kinds) {
    Strings words;
    for (const Relation& relation : relations) {
      if (relation.kind == kind) words.push_back(relation.word);
    }
    set_words(json, their_name("relation", kind), words);
  }
}

void set_offsets(Json& json, std::string_view key, const std::vector<TextRange>& ranges) {
  Json pairs = Json::array();
  for (const TextRange& range : ranges) {
    pairs.push(std::vector{range.begin, range.end});
  }
  if (!ranges.empty()) json.set(key, std::move(pairs));
}

void fill_their_example(const Example& example, Json& json) {
  json.set("text", example.text).set("type", example.source.empty() ? "example" : "quotation");
  set_offsets(json, "bold_text_offsets", example.bold);
  json.set_if_any("translation", example.translation).set_if_any("english", example.translation);
  set_offsets(json, "bold_translation_offsets", example.bold_in_translation);
  json.set_if_any("roman", example.romanization).set_if_any("ref", example.source);
}

/// Returns the glosses of the senses above a sense, and then its own.
Strings glosses_of(const Sense& sense, const Entry& entry) {
  Strings glosses =
      sense.parent ? glosses_of(entry.senses.at(static_cast<std::size_t>(*sense.parent)), entry) : Strings{};
  // "inflection of X:" is a gloss of its own.
  const bool has_lead = sense.inflected && !sense.form_of.empty() && contains(sense.gloss, ": ") &&
                        !contains(before(sense.gloss, ": "), "(“");
  if (has_lead) glosses.push_back(std::string(before(sense.gloss, ": ")) + ":");
  glosses.emplace_back(has_lead ? after(sense.gloss, ": ") : sense.gloss);
  return glosses;
}

void fill_their_sense(const Sense& sense, const Entry& entry, Json& json) {
  Strings glosses = glosses_of(sense, entry);
  json.set("glosses", glosses);
  glosses.back().insert(0, "(" + join(sense.labels, ", ") + ") ");
  if (!sense.labels.empty()) json.set("raw_glosses", glosses);
  Strings labels = sense.labels;
  std::erase_if(labels, is_topic);
  Strings tags = as_tags(labels);
  tags.insert(tags.end(), sense.tags.begin(), sense.tags.end());
  // It repeats the word's own tags on each sense.
  tags.insert(tags.end(), entry.tags.begin(), entry.tags.end());
  if (!sense.form_of.empty()) tags.emplace_back(sense.inflected ? "form-of" : "alt-of");
  json.set_if_any("tags", without_repeats(std::move(tags))).set_if_any("topics", sense.topics);
  set_words(json, sense.inflected ? "form_of" : "alt_of", sense.form_of);
  std::vector<Example> examples = sense.usage_examples;
  examples.insert(examples.end(), sense.quotations.begin(), sense.quotations.end());
  set_objects(json, "examples", examples, fill_their_example);
  set_relations(sense.relations, json);
}

void set_forms(const Entry& entry, Json& json) {
  std::vector<Inflection> forms;
  const bool has_canonical = !entry.shown.empty() || !entry.ruby.empty();
  if (has_canonical) forms.push_back({entry.word, {"canonical"}, entry.shown});
  if (!entry.romanization.empty()) forms.push_back({entry.romanization, {"romanization"}});
  forms.insert(forms.end(), entry.inflections.begin(), entry.inflections.end());
  for (const Relation& relation : entry.relations) {
    if (relation.kind == "alternative") forms.push_back({relation.word, {relation.kind}});
  }
  set_objects(json, "forms", forms, [&](const Inflection& each, Json& item) {
    item.set("form", each.shown.empty() ? each.form : each.shown)
        .set_if_any("tags", each.tags)
        .set_if_any("roman", each.romanization);
    if (&each != forms.data() || entry.ruby.empty()) return;
    Json pairs = Json::array();
    for (const Ruby& ruby : entry.ruby) pairs.push(Strings{ruby.text, ruby.reading});
    item.set("ruby", std::move(pairs));
  });
}

void set_sounds(const Entry& entry, Json& json) {
  Json sounds = Json::array();
  const auto add = [&](const char* key, const std::string& value, const Strings& accents) {
    Json item = Json::object();
    // An accent is a name, and a note is like "without the cot-caught merger".
    Strings names;
    Strings notes;
    for (const std::string& accent : accents)
      (contains(accent, " ") && !is_upper(accent[0]) ? notes : names).push_back(accent);
    item.set(key, value).set_if_any("tags", as_tags(names)).set_if_any("note", join(notes, ", "));
    return item;
  };
  const bool has_pinyin = entry.lang_code == "zh" && !entry.romanization.empty();
  if (has_pinyin) sounds.push(add("zh_pron", entry.romanization, {"Mandarin", "Pinyin"}));
  for (const Pronunciation& each : entry.pronunciations) sounds.push(add("ipa", each.ipa, each.accents));
  for (const Audio& each : entry.audio) {
    Json item = add("audio", each.file, each.accents);
    const std::string extension = ascii_lower(each.file.substr(each.file.rfind('.') + 1));
    if (extension != "mp3") item.set((extension == "oga" ? "ogg" : extension) + "_url", each.url);
    item.set_if_any("mp3_url", mediawiki::url_of_mp3(each.url));
    sounds.push(std::move(item));
  }
  if (has_pinyin || !entry.pronunciations.empty() || !entry.audio.empty())
    json.set("sounds", std::move(sounds));
}

/// Returns the descendants from `next` on that are this deep, each with its own.
Json descendants_of(const std::vector<Descendant>& all, std::size_t& next, std::uint32_t depth) {
  Json list = Json::array();
  while (next < all.size() && all[next].depth == depth) {
    const Descendant& own = all[next++];
    Json item = Json::object();
    item.set("lang", own.lang)
        .set("lang_code", own.lang_code.empty() ? "unknown" : own.lang_code)
        .set_if_any("word", own.word)
        .set_if_any("roman", own.romanization);
    if (next < all.size() && all[next].depth == depth + 1)
      item.set("descendants", descendants_of(all, next, depth + 1));
    list.push(std::move(item));
  }
  return list;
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
                             fill_their_sense(sense, entry, item);
                           }));
  json.set_if_any("tags", entry.tags);
  const std::string& head =
      entry.headword_line.empty() ? (entry.shown.empty() ? entry.word : entry.shown) : entry.headword_line;
  set_objects(json, "head_templates", Strings{head},
              [](const std::string& line, Json& item) { item.set("expansion", line); });
  set_relations(entry.relations, json);
  set_forms(entry, json);
  set_sounds(entry, json);
  set_objects(json, "translations", entry.translations, [](const Translation& each, Json& item) {
    item.set("lang", each.lang).set("word", each.word);
    item.set_if_any("code", each.lang_code);
    item.set_if_any("lang_code", each.lang_code);
    item.set_if_any("sense", each.sense);
  });
  json.set_if_any("etymology_text", entry.etymology);
  if (entry.etymology_number > 0) json.set("etymology_number", entry.etymology_number);
  if (std::size_t next = 0; !entry.descendants.empty())
    json.set("descendants", descendants_of(entry.descendants, next, 0));
  json.set_if_any("categories", entry.categories);
  if (!entry.hyphenation.empty())
    json.set("hyphenations", objects_of(std::vector<Strings>{entry.hyphenation},
                                        [](const Strings& parts, Json& item) { item.set("parts", parts); }));
  return json;
}

}  // namespace wikicrawl
