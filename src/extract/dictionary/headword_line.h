#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Takes the forms and the tags from a line such as "seed (countable, plural seeds)".
void read_headword_grammar(const html::Node& line, const Edition& edition, Entry& entry,
                           UnknownParts& unknown);

/// Reads how the headword is shown: its marks, readings and romanisation.
void read_headword(const html::Node& headword, const html::Node& line, const Edition& edition, Entry& entry);

/// Reads the forms in sentences such as "Comparative — better".
void read_forms_in_prose(std::string_view text, const Edition& edition, Entry& entry, UnknownParts& unknown);

/// Takes the gender, aspect and the like from a heading or a sentence about the word.
void read_word_tags(std::string_view text, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
