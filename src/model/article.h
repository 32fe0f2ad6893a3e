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
  /// Links that are kept for the graph but not followed: those of a dump's page or a --category member.
  Strings linked_titles;
  // Of a page from wikitext.
  std::vector<RenderProblem> render_problems;
  std::vector<InputHash> render_reads;  ///< Sorted. Empty if it was rendered without the store.
  RenderInputs render_inputs = RenderInputs::Anything;
};

}  // namespace wikicrawl
