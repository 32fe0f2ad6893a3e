#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// All text is UTF-8 in NFC. Later releases add fields only at the end of a struct.
namespace wikicrawl {

/// The box of facts beside an article's text.
struct Infobox {
  struct Field {
    std::string name;
    std::string value;

    bool operator==(const Field&) const = default;
  };

  std::string title;
  std::vector<Field> fields;

  bool operator==(const Infobox&) const = default;
};

/// One article.
struct Page {
  std::string url;
  std::string title;
  std::string description;
  std::string lang;  ///< The language that the page is written in; empty if it does not say.
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<std::int64_t> fetched_at;  ///< Seconds since 1970, UTC.
  /// "crawl", "wikitext", "dump", "enterprise", "warc", "zim", "folder", or "file" from extract().
  std::string source;
  std::vector<std::string> categories;
  std::string text;                         ///< Paragraphs, one a line.
  std::optional<std::string> duplicate_of;  ///< The URL that represents all pages with this text.
  std::string licence;                      ///< The URL of the page's licence, or empty.
  std::optional<std::int64_t> page_id{};    ///< The wiki's number for it, which a rename keeps.
  std::optional<std::int64_t> edited_at{};  ///< Seconds since 1970, UTC.
  std::string wikidata_id{};                ///< Such as "Q111", or empty.
  std::vector<std::string> redirects{};     ///< The titles that lead to it.
  std::vector<Infobox> infoboxes{};
  bool has_math = false;
};

/// A part of one section of an article, for retrieval.
struct Chunk {
  std::string id;  ///< It lasts through a rename, and through edits elsewhere.
  std::optional<std::int64_t> page_id;
  std::string title;
  std::string url;                    ///< With the section's anchor.
  std::vector<std::string> headings;  ///< The path to the section; empty for the lead.
  std::string text;                   ///< Markdown.
  std::string hash;                   ///< Of the text.
};

// In the types below, tags have wiktextract's names, such as "genitive" and "first-person".

/// A word that an entry refers to.
struct Relation {
  std::string kind;  ///< synonym, antonym, hypernym, hyponym, derived, related or alternative.
  std::string word;

  bool operator==(const Relation&) const = default;
};

/// A part of a text, in code points.
struct TextRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A usage example or a quotation.
struct Example {
  std::string text;
  std::string translation{};
  std::string romanization{};
  std::string source{};
  std::vector<TextRange> bold{};
  std::vector<TextRange> bold_in_translation{};
};

/// One meaning of a word.
struct Sense {
  std::string gloss;
  std::vector<std::string> labels;   ///< In English, whatever the edition.
  std::vector<std::string> form_of;  ///< The words that it is an inflection or a variant of.
  bool inflected = false;
  std::vector<std::string> tags{};
  std::vector<std::string> examples{};
  bool may_lack_labels = false;          ///< A template has failed where its labels stand.
  std::string number{};                  ///< Such as "2a", in the editions that write one before the gloss.
  std::optional<std::int64_t> parent{};  ///< Of a sub-sense: the index of the sense above it.
  std::vector<std::string> topics{};
  std::vector<Relation> relations{};      ///< Those of the entry's that are for this sense.
  std::vector<Example> usage_examples{};  ///< `examples` with their translations.
  std::vector<Example> quotations{};
};

/// An inflected form with labels of its own, such as an obsolete plural of a current word.
struct LabelledForm {
  std::string form;
  std::vector<std::string> labels;
};

/// An inflected form with its grammar.
struct Inflection {
  std::string form;
  std::vector<std::string> tags;
  std::string shown{};  ///< With its stress marks and the like. Empty if that is `form`.
  std::string romanization{};

  bool operator==(const Inflection&) const = default;
};

struct Pronunciation {
  std::string ipa;
  std::vector<std::string> accents;

  bool operator==(const Pronunciation&) const = default;
};

struct Translation {
  std::string lang_code;  ///< Empty if unknown.
  std::string lang;
  std::string word;
  std::string sense;

  bool operator==(const Translation&) const = default;
};

/// A recording of a word.
struct Audio {
  std::string file;
  std::string url;
  std::vector<std::string> accents;
};

/// A word of another language that comes from an entry's word.
struct Descendant {
  std::string lang_code;  ///< Empty if unknown.
  std::string lang;
  std::string word;  ///< Empty for a group of languages.
  std::string romanization;
  std::uint32_t depth = 0;  ///< It comes from the nearest one before it that is less deep.
};

/// Characters of a headword with the reading above them.
struct Ruby {
  std::string text;
  std::string reading;
};

/// One part-of-speech section of a dictionary page.
struct Entry {
  std::string word;
  std::string lang;       ///< The language's name as the page gives it.
  std::string lang_code;  ///< Empty if unknown.
  std::string pos;
  bool lemma = true;
  std::vector<std::string> form_of;
  std::vector<Sense> senses;
  std::vector<std::string> ipa;
  std::vector<std::string> forms;
  std::string url;
  std::vector<LabelledForm> labelled_forms;  ///< Some of `forms`.
  std::vector<Pronunciation> pronunciations{};
  std::vector<std::string> tags{};
  std::vector<Inflection> inflections{};
  std::vector<Translation> translations{};
  std::vector<Relation> relations{};
  std::string etymology{};
  std::vector<std::string> hyphenation{};
  std::string shown{};  ///< The headword with its stress marks and the like. Empty if that is `word`.
  std::string romanization{};
  std::vector<Ruby> ruby{};
  std::string headword_line{};  ///< Empty if it has only the headword.
  std::vector<Audio> audio{};
  std::uint32_t etymology_number = 0;  ///< As in "Etymology 2"; 0 for none.
  std::vector<Descendant> descendants{};
  std::vector<std::string> categories{};  ///< Those of the page that are for its language.
};

}  // namespace wikicrawl
