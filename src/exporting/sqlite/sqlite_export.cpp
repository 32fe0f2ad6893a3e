#include "exporting/sqlite/sqlite_export.h"

#include "base/clock.h"
#include "corpus/dictionary.h"
#include "corpus/page_records.h"
#include "corpus/page_selection.h"
#include "exporting/manifest.h"
#include "exporting/records.h"
#include "exporting/sqlite/database.h"

namespace wikicrawl {
namespace {

// Users query these. Never remove or rename a column.
constexpr const char* kTables = R"(
CREATE TABLE pages (id INTEGER PRIMARY KEY, url TEXT NOT NULL, title TEXT NOT NULL, description TEXT, lang TEXT,
  namespace INTEGER, revision INTEGER, fetched_at TEXT, source TEXT, licence TEXT, categories TEXT, text TEXT NOT NULL,
  duplicate_of TEXT, wiki_page_id INTEGER, edited_at TEXT, wikidata_id TEXT, redirects TEXT, infoboxes TEXT,
  has_math INTEGER);
CREATE TABLE entries (id INTEGER PRIMARY KEY, page_id INTEGER NOT NULL REFERENCES pages, word TEXT NOT NULL, lang TEXT,
  lang_code TEXT, pos TEXT, lemma INTEGER NOT NULL, tags TEXT, etymology TEXT, hyphenation TEXT);
CREATE TABLE senses (id INTEGER PRIMARY KEY, entry_id INTEGER NOT NULL REFERENCES entries, number INTEGER NOT NULL,
  gloss TEXT NOT NULL, labels TEXT, tags TEXT, examples TEXT, form_of TEXT);
CREATE TABLE forms (entry_id INTEGER NOT NULL REFERENCES entries, form TEXT NOT NULL, tags TEXT);
CREATE TABLE translations (entry_id INTEGER NOT NULL REFERENCES entries, lang_code TEXT, lang TEXT, word TEXT NOT NULL,
  sense TEXT);
CREATE TABLE pronunciations (entry_id INTEGER NOT NULL REFERENCES entries, ipa TEXT NOT NULL, accents TEXT);
CREATE TABLE relations (entry_id INTEGER NOT NULL REFERENCES entries, kind TEXT NOT NULL, word TEXT NOT NULL);
CREATE TABLE manifest (json TEXT NOT NULL);
)";

constexpr const char* kIndexes = R"(
CREATE UNIQUE INDEX pages_url ON pages (url);
CREATE INDEX pages_title ON pages (title);
CREATE INDEX entries_word ON entries (word, lang_code);
CREATE INDEX entries_page ON entries (page_id);
CREATE INDEX senses_entry ON senses (entry_id);
CREATE INDEX forms_form ON forms (form);
CREATE INDEX forms_entry ON forms (entry_id);
CREATE INDEX translations_word ON translations (word, lang_code);
CREATE INDEX translations_entry ON translations (entry_id);
CREATE INDEX pronunciations_entry ON pronunciations (entry_id);
CREATE INDEX relations_word ON relations (word);
CREATE INDEX relations_entry ON relations (entry_id);
)";

constexpr std::optional<std::int64_t> kNextId;

std::optional<std::string_view> or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string array_of(const Strings& items) { return Json(items).compact(); }

std::int64_t insert_page(Database& database, const Page& page) {
  return database.insert(
      "pages",
      {kNextId, page.url, page.title, or_null(page.description), or_null(page.lang), page.namespace_id,
       page.revision, or_null(page.fetched_at ? iso_time(*page.fetched_at) : ""), page.source,
       or_null(page.licence), array_of(page.categories), page.text, or_null(page.duplicate_of.value_or("")),
       page.page_id, or_null(page.edited_at ? iso_time(*page.edited_at) : ""), or_null(page.wikidata_id),
       array_of(page.redirects), infoboxes_json(page.infoboxes).compact(), page.has_math ? 1 : 0});
}

void insert_entry(Database& database, std::int64_t page, const Entry& entry) {
  const std::int64_t id =
      database.insert("entries", {kNextId, page, entry.word, entry.lang, or_null(entry.lang_code), entry.pos,
                                  entry.lemma ? 1 : 0, array_of(entry.tags), or_null(entry.etymology),
                                  array_of(entry.hyphenation)});
  std::int64_t number = 0;
  for (const Sense& sense : entry.senses)
    database.insert("senses", {kNextId, id, ++number, sense.gloss, array_of(sense.labels),
                               array_of(sense.tags), array_of(sense.examples), array_of(sense.form_of)});
  for (const Inflection& each : entry.inflections)
    database.insert("forms", {id, each.form, array_of(each.tags)});
  for (const Translation& each : entry.translations)
    database.insert("translations", {id, or_null(each.lang_code), each.lang, each.word, or_null(each.sense)});
  for (const Pronunciation& each : entry.pronunciations)
    database.insert("pronunciations", {id, each.ipa, array_of(each.accents)});
  for (const Relation& each : entry.relations) database.insert("relations", {id, each.kind, each.word});
}

}  // namespace

std::uint64_t export_sqlite(const Snapshot& snapshot, const Status& status, const LanguageChoice& language,
                            Output& output) {
  Database database;
  database.run(kTables);
  database.insert("manifest", {corpus_manifest(snapshot, status).compact()});
  const Dictionary dictionary(snapshot);
  const PageRecords records(snapshot);
  std::uint64_t count = 0;
  snapshot.for_each_page([&](const PageHead& head) {
    if (!is_in_language(head, language)) return;
    ++count;
    const std::int64_t page =
        insert_page(database, records.record_of(head, snapshot.structured_article(head)));
    std::vector<Entry> entries = snapshot.entries(head);
    dictionary.add_supplements(head, entries);
    for (const Entry& entry : entries) {
      if (language.matches(entry)) insert_entry(database, page, entry);
    }
  });
  if (count == 0 && !language.is_known()) language.reject("lang", {});
  database.run(kIndexes);
  database.copy_to(output);
  return count;
}

}  // namespace wikicrawl
