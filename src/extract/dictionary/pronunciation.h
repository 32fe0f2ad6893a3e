#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the block's transcriptions to the entry's `ipa` and `pronunciations`, and its syllables if a line has
/// them. `accent` holds for all of them, if it is not empty.
void read_pronunciation(const html::Node& block, const Edition& edition, Entry& entry,
                        std::string_view accent = "");

/// Reads the syllables from a text such as "Ja·nu·ar, Plural: Ja·nu·a·re". Those that do not spell the word
/// are ignored.
void read_hyphenation(std::string_view text, Entry& entry);

}  // namespace wikicrawl
