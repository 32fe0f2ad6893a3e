#pragma once

#include "base/files.h"
#include "words/word_list.h"

namespace wikicrawl {

bool hunspell_holds(const ListedWord& word, std::string_view language);

/// Each word on a line of its own, which needs no affix file.
void write_flat_hunspell(const WordList& list, Output& dic);
void write_hunspell(const WordList& list, Output& dic, Output& aff);

}  // namespace wikicrawl
