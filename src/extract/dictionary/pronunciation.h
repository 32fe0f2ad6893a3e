#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the word's own transcriptions in a block, between slashes or square brackets: no rhymes, no
/// fragments, and none of other forms or parts of speech.
void read_ipa(const html::Node& block, const Edition& edition, DictionaryEntry& entry);

}  // namespace wikicrawl
