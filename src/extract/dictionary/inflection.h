#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

// Both add to `entry.forms`: each form once, without the word itself and without articles, pronouns
// and auxiliaries.
namespace wikicrawl {

/// From a line such as "seed (plural seeds)".
void read_headword_forms(const html::Node& line, const Edition& edition, DictionaryEntry& entry);

void read_table_forms(const html::Node& table, const Edition& edition, DictionaryEntry& entry);

}  // namespace wikicrawl
