#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Takes the forms and the tags from a line such as "seed (countable, plural seeds)".
void read_headword_grammar(const html::Node& line, const Edition& edition, Entry& entry);

/// Takes the gender, aspect and the like from a heading or a sentence about the word.
void read_word_tags(std::string_view text, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
