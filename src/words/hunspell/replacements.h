#pragma once

#include "words/word_list.h"

namespace wikicrawl {

/// Returns the values of REP rules for the wiki's misspellings of listed words: one for each, and one for
/// each slip that several share, such as "ie" for "ei".
Strings replacements_for(const WordList& list);

}  // namespace wikicrawl
