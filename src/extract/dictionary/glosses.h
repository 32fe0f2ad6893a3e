#pragma once

#include <string>
#include <string_view>

#include "extract/dictionary/edition.h"
#include "model/article.h"

// Interprets the text of a sense, whatever markup it came from.
namespace wikicrawl {

/// Takes the numbering and the labels off the front of a definition. A label that has no English name
/// stays in the gloss. `marked` holds the texts that the markup itself calls labels.
Sense read_definition(std::string_view line, const Strings& marked, const Edition& edition);

/// Returns the English names of the labels in a list such as "slang, US or Canada".
Strings read_labels(std::string_view list, const Edition& edition);

/// Marks `sense` as a form of `targets`. `phrase`, such as "Obsolete spelling of", gives the kind of form; if
/// it gives none, the kind is `by_default`.
void mark_as_form(Sense& sense, std::string_view phrase, Strings targets, FormKind by_default,
                  const Edition& edition);

/// Fills in what follows from an entry's senses: `lemma`, `form_of`, and for some headings `pos`.
void conclude_entry(Entry& entry, FormKind heading_kind, const Edition& edition);

/// Returns "water" for "water/translations".
std::string_view without_subpage(std::string_view title, const Edition& edition);

/// Returns the word that a page's title stands for. Empty for an "Unsupported titles/" page, whose headword
/// line has it.
std::string word_of_title(std::string_view title, const Edition& edition);

}  // namespace wikicrawl
