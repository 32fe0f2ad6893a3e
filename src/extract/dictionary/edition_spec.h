#pragma once

#include <forward_list>

#include "extract/dictionary/phrases.h"
#include "extract/dictionary/tags.h"
#include "html/selector.h"

namespace wikicrawl {

/// How a sense relates to another word. A derived word, such as a diminutive, is no form of it.
enum class FormKind : std::uint8_t { None, Inflection, Variant, Error, Derived };

enum class SectionRole : std::uint8_t {
  Unknown,
  Other,
  Pronunciation,
  Inflection,
  Senses,
  Grammar,
  Etymology,
  Translations,
  Hyphenation,
  Examples,
  Labels,
  Descendants,
  Relation
};

/// An edition's words for each value, in the order of its file.
template <typename Value = std::string>
using WordsFor = std::vector<std::pair<Value, Phrases>>;

/// What takes the place of a missing template. docs/contributing/editions.md explains it.
struct StandInSpec {
  Strings names;                ///< `*` matches any text.
  bool language_first = false;  ///< A first argument that is a language's code becomes `lang`.
  std::string text;             ///< Wikitext.
};

/// All that is particular to one edition of Wiktionary. Each member is a key of data/editions/CODE.toml, with
/// `-` for `_`. Only `languages.levels`, `headings.parts-of-speech` and `senses.lists` are needed.
struct EditionSpec {
  using Selectors = html::Selectors;

  /// Adds what a file says. Throws Error for an unknown key, a wrong type, or an unknown tag or role.
  void add_toml(std::string_view text, std::string_view file_name);

  Phrases also_for;        ///< Other codes of the edition's language.
  Phrases not_categories;  ///< Words of categories that name a language and are not for its entries.

  /// The headings that name a language.
  struct Languages {
    struct Spelling {
      std::string locale;
      std::string text;
      std::string replacement;
    };
    std::vector<int> levels;
    bool in_brackets = false;               ///< As in "word (Language)".
    bool name_or_code_in_brackets = false;  ///< As in "Language (code)".
    Selectors mark;                         ///< An element whose id is the code.
    Phrases name_prefixes;
    std::vector<Spelling> name_spellings;  ///< How a name must change to be that of a locale of ICU.
    WordsFor<> names;                      ///< By code: the names and codes that ICU lacks.
  } languages;

  struct Headings {
    Selectors run_in;              ///< Elements that are a heading if they end in a colon.
    bool pos_by_prefix = false;    ///< A heading only starts with its part of speech.
    Selectors pos_mark;            ///< It marks the heading of any part of speech.
    bool unknown_are_pos = false;  ///< Any heading above a headword line names one, in English.
    bool have_tags = false;        ///< They give the gender and the like.
    Phrases proper_noun_words;
    // How the headings of inflected forms, variants and misspellings start.
    Phrases form_prefixes;
    Phrases variant_prefixes;
    Phrases error_prefixes;
    WordsFor<> parts_of_speech;
    WordsFor<> inflected_forms;  ///< By part of speech.
    WordsFor<SectionRole> sections;
    WordsFor<> relations;
  } headings;

  /// The line below the heading of a part of speech.
  struct Headword {
    Selectors mark;
    Selectors gender;
    Selectors transliteration;
    Selectors forms;
    Phrases not_forms;  ///< Captions of words that are no inflections.
    Phrases not_noun_forms;
    bool labels_are_marked = false;  ///< Other brackets at its end hold no labels.
  } headword;

  struct Senses {
    Phrases lists;                ///< The elements that hold them: ol, ul or dl.
    Phrases fallback_lists;       ///< Those that do if there is no other.
    bool are_numbered = false;    ///< Any list that starts with a number does.
    bool have_a_section = false;  ///< They stand only under a heading of the role `senses`.
    bool nest_in_dl = false;
    Selectors drop;  ///< What is no part of a gloss.
    Phrases ends;    ///< Signs that end a gloss.
    Phrases placeholders;
    Phrases bare_forms;      ///< How the glosses of forms start that have no heading.
    Phrases soft_redirects;  ///< How a box starts that sends the reader to another spelling.
  } senses;

  struct Labels {
    /// "(slang) gloss", "slang: gloss", "sl. gloss", or a term above the gloss.
    struct Styles {
      bool brackets = false;
      bool colon = false;
      bool abbreviations = false;
      bool term = false;
    } styles;
    Phrases templates;  ///< Those that show their arguments as labels. One that shows none degrades its page.
    Selectors mark;
    Phrases joiners;           ///< Words between two labels.
    Phrases phrases;           ///< How the labels start that are not split at those.
    Phrases limits;            ///< Words that restrict the next label.
    Phrases fillers;           ///< Words beside the labels of a note, as in "now rare".
    bool are_english = false;  ///< So unlisted ones are kept, and those in a form's gloss count.
    WordsFor<> names;          ///< By English label.
  } labels;

  /// The glosses that say what a word is a form of.
  struct FormOf {
    struct Kind {
      FormKind kind = FormKind::None;
      std::string label;
      Phrases words;
    };
    Selectors mark;
    Selectors link;
    Selectors weak_mark;  ///< Such a gloss counts if it has one of `grammar_words`.
    Phrases grammar_words;
    Phrases phrases;                   ///< How they start without markup.
    Phrases joiners;                   ///< The words before the lemma.
    bool grammar_comes_first = false;  ///< The first joiner leads to the lemma, and not the last.
    std::vector<Kind> kinds;           ///< The first that matches counts.
    WordsFor<> parts_of_speech;        ///< Their names in such a gloss.
  } form_of;

  struct Pronunciations {
    Selectors ipa;
    Phrases ipa_names;  ///< Words before a transcription without markup.
    bool ipa_has_delimiters = false;
    Phrases not_ipa;      ///< Words before a transcription of something else.
    Phrases hyphenation;  ///< How a line with syllables starts.
    Phrases not_accents;
    Phrases romanization;  ///< Words before the romanisation of a word whose headword line has none.
    bool accent_before_colon = false;
    bool accent_follows = false;
    bool follows_entries = false;    ///< The section comes after the entries that it is for.
    bool is_under_language = false;  ///< It has no heading.
    WordsFor<> accents;
  } pronunciation;

  struct Examples {
    Selectors mark;
    Selectors text;
    Selectors translation;
    Selectors transliteration;
    Selectors source;
    Selectors quotation_text;
    Selectors drop;
    Phrases placeholders;  ///< How a missing translation starts.
    Phrases lists;         ///< Those with unmarked examples: dl or ul.
    bool quotations_in_bullets = false;
  } examples;

  struct Translations {
    Selectors title;  ///< It names the sense of a list.
    Selectors drop;
    Phrases not_senses;
    Phrases scripts;            ///< Items that are no language.
    bool need_lang = false;     ///< A plain link is none.
    bool share_markup = false;  ///< One element holds several.
  } translations;

  struct Relations {
    Selectors drop;
  } relations;

  struct Etymology {
    bool follows_entries = false;
    Phrases placeholders;
    Phrases empty_texts;  ///< Whole texts that say nothing.
  } etymology;

  struct Inflections {
    Selectors table;  ///< Those outside a section on inflection.
    Selectors drop;
    Selectors transliteration;
    bool drop_other_links = false;
    bool needs_lang = false;  ///< Where a table has `lang` attributes, they mark its forms.
    Phrases not_tables;       ///< Words in the titles of tables to pass over.
    Phrases not_rows;
    Phrases placeholders;  ///< In lower case: the texts of cells without a form.
    Phrases auxiliaries;
    std::string page_prefix;  ///< Of the title of a word's page of forms. It may have `{language}`.
    Phrases page_parts_of_speech;
    WordsFor<TagSet> tags;  ///< By tags with spaces between them, or `-` for none.
  } inflection;

  struct Titles {
    Phrases unsupported;  ///< Prefixes of titles that are not the word.
    Phrases split;        ///< What follows the word in the title of a part of a long page.
    Phrases subpages;     ///< The same for pages that add to an entry.
  } titles;

  struct StandIns {
    bool only_listed = false;  ///< No template is taken for a label or a language by its name.
    std::vector<StandInSpec> templates;
  } stand_ins;

  std::forward_list<std::string> selector_texts;  ///< The selectors point into these.
};

}  // namespace wikicrawl
