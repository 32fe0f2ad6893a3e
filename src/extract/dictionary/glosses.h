#pragma once

#include <string>
#include <string_view>

#include "extract/dictionary/edition.h"
#include "model/article.h"

// What the text of a sense says, whatever markup it came from.
namespace wikicrawl {

/// Takes the numbering and the labels off the front of a definition. A label that has no English name
/// stays in the gloss. `marked` holds the texts that the markup itself calls labels.
WordSense read_definition(std::string_view line, const Strings& marked, const Edition& edition);

/// The English names of the labels in a list such as "slang, US or Canada".
Strings read_labels(std::string_view list, const Edition& edition);

/// Makes `sense` a form of `targets`, of the kind that `phrase` names, such as "Obsolete spelling of".
/// `by_default` holds where it names none.
void mark_as_form(WordSense& sense, std::string_view phrase, Strings targets, FormKind by_default,
                  const Edition& edition);

/// Fills in what follows from an entry's senses: `lemma`, `form_of`, and for some headings `pos`.
void conclude_entry(DictionaryEntry& entry, FormKind heading_kind, const Edition& edition);

/// The word that a page's title stands for: empty for a part of another page that holds no entries.
/// An unsupported title gives `displayed`, the headword as the page shows it.
std::string word_of_title(std::string_view title, std::string_view displayed, const Edition& edition);

}  // namespace wikicrawl
