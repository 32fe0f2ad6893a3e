#pragma once

#include <optional>
#include <span>

#include "base/strings.h"
#include "model/data_reads.h"
#include "model/page_ids.h"
#include "model/provenance.h"
#include "model/render_problem.h"
#include "model/structure.h"
#include "wikicrawl/page.h"

// What is extracted from a page. All text is UTF-8 in NFC.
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
  std::string text;  ///< One paragraph a line.
  std::string licence;
  PageIds ids{};
  std::optional<std::int64_t> edited_at{};
};

/// What a page has for another page's entry: the translations of a subpage, or a conjugation page's forms.
struct Supplement {
  std::string lang_code;
  std::string pos;
  Strings forms;
  std::vector<Inflection> inflections;
  std::vector<Translation> translations;
  std::vector<Relation> relations;
  bool operator==(const Supplement&) const = default;
};

/// Adds it to the entries that it is for.
void add_supplement(const Supplement& supplement, std::vector<Entry>& entries);

/// What a word of an inflection table or a headword line was taken for. Articles count as pronouns.
enum class WordRule : std::uint8_t { Form, Header, Note, Pronoun, Auxiliary, Transliteration, Unread };

struct WordCounts {
  void add(WordRule rule, std::uint32_t count) {
    if (count == 0) return;
    by_rule.resize(static_cast<std::size_t>(WordRule::Unread) + 1);
    by_rule[static_cast<std::size_t>(rule)] += count;
  }
  bool operator==(const WordCounts&) const = default;

  std::vector<std::uint32_t> by_rule;  ///< Empty if there are none.
};

/// The words of an entry's tables that no rule took.
struct UnreadWords {
  std::string kind;  ///< The entry's language and part of speech.
  std::string example;
  std::uint32_t count = 0;
  bool operator==(const UnreadWords&) const = default;
};

/// What the reader of a dictionary page did not understand.
struct UnknownParts {
  Strings headings;
  Strings table_headers;
  std::vector<UnreadWords> unread_words{};
  WordCounts table_words{};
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
  Structure structure;
  std::vector<Entry> entries;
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
  DataReads data_reads;
  Strings wanted_texts;  ///< As in Fetched. It is not stored.
  RenderInputs render_inputs = RenderInputs::Anything;

  /// Returns what its rendering has read, also through data modules.
  [[nodiscard]] std::vector<InputHash> all_reads() const;
  [[nodiscard]] std::string_view text_of(const auto& block_or_span) const {
    return std::string_view(page.text).substr(block_or_span.begin, block_or_span.end - block_or_span.begin);
  }
  [[nodiscard]] std::span<const Span> spans_of(const Block& block) const {
    return std::span(structure.spans).subspan(block.first_span, block.span_count);
  }
};

/// Returns the page's record, without the fields that depend on other pages.
Page to_public(const Article& article);

}  // namespace wikicrawl
