#pragma once

#include "extract/language_choice.h"
#include "store/store.h"

namespace wikicrawl {

/// Returns the words of the files of --exclude-words or --add-words, in any of the shapes that docs/words.md
/// lists. Throws a usage Error for a file that is no list, and adds a warning for an empty one.
Strings read_word_files(const Strings& paths, Strings& warnings);

/// Returns the inflected forms of the words that `is_chosen` picks, by the dictionary's entries.
Strings forms_of(const Snapshot& snapshot, const LanguageChoice& language,
                 const std::function<bool(std::string_view word)>& is_chosen);

}  // namespace wikicrawl
