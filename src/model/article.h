#pragma once

#include <optional>

#include "base/strings.h"
#include "model/provenance.h"
#include "model/render_problem.h"

// What is extracted from a page. All text is UTF-8 in NFC. library/ converts these to the public types, so
// they can change freely.
namespace wikicrawl {

struct PageContent {
  std::string url;
  std::string title;
  std::string description;
  std::string lang;  ///< Empty if the page does not say.
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<std::int64_t> fetched_at;
  Provenance source = Provenance::File;
  Strings categories;
  std::string text;                         ///< One paragraph a line.
  std::optional<std::string> duplicate_of;  ///< The URL that represents all pages with this text.
  std::string licence;
};

struct WordSense {
  std::string gloss;
  Strings labels;   ///< In English, whatever the edition.
  Strings form_of;  ///< The words that it is an inflection or a variant of.
  bool inflected = false;
  Strings tags{};  ///< From data/tags.tsv, as all tags are.
  Strings examples{};
  bool may_lack_labels = false;  ///< A call has failed where its labels stand.
  std::string number{};          ///< As in "[2a]", by which other sections refer to it. It is not stored.
};

struct InflectedForm {
  std::string form;
  Strings tags;
  bool operator==(const InflectedForm&) const = default;
};

struct Transcription {
  std::string ipa;
  Strings accents;
  bool operator==(const Transcription&) const = default;
};

struct TranslatedWord {
  std::string lang_code;  ///< Empty if unknown.
  std::string lang;
  std::string word;
  std::string sense;
  bool operator==(const TranslatedWord&) const = default;
};

struct RelatedWord {
  std::string kind;
  std::string word;
  bool operator==(const RelatedWord&) const = default;
};

/// Labels that apply to one inflected form, such as an obsolete plural.
struct FormLabels {
  std::string form;
  Strings labels;
};

/// One part-of-speech section of a dictionary page.
struct DictionaryEntry {
  std::string word;
  std::string lang;       ///< The language's name as the page gives it.
  std::string lang_code;  ///< Empty if unknown.
  std::string pos;
  bool lemma = true;
  Strings form_of;
  std::vector<WordSense> senses;
  Strings ipa;
  Strings forms;
  std::string url;
  std::vector<FormLabels> labelled_forms;
  std::vector<Transcription> pronunciations{};
  Strings tags{};
  std::vector<InflectedForm> inflections{};
  std::vector<TranslatedWord> translations{};
  std::vector<RelatedWord> relations{};
  std::string etymology{};
  Strings hyphenation{};
};

/// Its `inflections`. An entry from an older extractor has only `forms`, which come without tags.
std::vector<InflectedForm> inflections_of(const DictionaryEntry& entry);

/// What a page has for another page's entry: the translations of a subpage, or a conjugation page's forms.
struct Supplement {
  std::string lang_code;
  std::string pos;
  Strings forms;
  std::vector<InflectedForm> inflections;
  std::vector<TranslatedWord> translations;
  std::vector<RelatedWord> relations;
  bool operator==(const Supplement&) const = default;
};

/// Adds it to the entries that it is for.
void add_supplement(const Supplement& supplement, std::vector<DictionaryEntry>& entries);

/// What the reader of a dictionary page did not understand.
struct UnknownParts {
  Strings headings;
  Strings table_headers;
  bool operator==(const UnknownParts&) const = default;
};

/// From byte `begin` up to the next run, a page's text is in this language. Empty means the page's own.
struct LanguageRun {
  std::uint32_t begin = 0;
  std::string lang;
  bool operator==(const LanguageRun&) const = default;
};

struct Article {
  PageContent page;
  std::vector<LanguageRun> runs;
  std::vector<DictionaryEntry> entries;
  std::string supplemented_word;
  std::vector<Supplement> supplements;
  UnknownParts unknown_parts;
  /// Links that are kept for the graph but not followed: those of a dump's page or a --category member.
  Strings linked_titles;
  bool is_degraded = false;  ///< A call of a template or a module has failed in it.
  // Of a page from wikitext.
  bool lacks_shared_data = false;  ///< It has asked Wikidata or Commons.
  std::vector<RenderProblem> render_problems;
  std::vector<InputHash> render_reads;  ///< Sorted. Empty if it was rendered without the store.
  Strings wanted_texts;                 ///< As in Fetched. It is not stored.
  RenderInputs render_inputs = RenderInputs::Anything;
};

}  // namespace wikicrawl
