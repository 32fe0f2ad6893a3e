#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// A word in a table's cell or on a headword line.
struct CellWord {
  /// How surely the markup shows that it is a form.
  enum class Markup : std::uint8_t { None, Language, Link, Form };

  std::string text;   ///< As shown, perhaps with an optional part in brackets.
  std::string title;  ///< Of the page that it links to, or empty.
  Markup markup = Markup::None;
};

/// The words of one form, with what stands beside them.
struct CellPhrase {
  std::vector<CellWord> words;
  Strings labels;
  Strings note_marks;         ///< They refer to notes below the table.
  TagSet caption;             ///< Of a caption such as "Infinitive:".
  TagSet pronoun;             ///< Of a pronoun after it, as in "steig (du)".
  bool is_bracketed = false;  ///< In round ones.
  std::string romanization;
};

/// Splits an element's text into phrases. It counts the words that are in none: notes and transliterations.
std::vector<CellPhrase> read_phrases(const html::Node& scope, const Edition& edition, const Entry& entry,
                                     WordCounts& counts);

/// Joins the words with spaces.
std::string text_of(const std::vector<CellWord>& words);

/// Returns the ways to read a word with optional parts: "gradskog(a)" gives "gradskog" and "gradskoga".
Strings readings_of(std::string_view word);

/// Returns the number of words with a letter in them.
std::uint32_t words_in(std::string_view text);

}  // namespace wikicrawl
