#pragma once

#include "words/word_list.h"

namespace wikicrawl {

/// Returns the start of an affix file: the characters of words, where words may be broken, and what to try in
/// a suggestion.
std::string hunspell_settings(const WordList& list);

}  // namespace wikicrawl
