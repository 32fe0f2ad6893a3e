#pragma once

#include "extract/language_choice.h"
#include "search/derived_index.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

/// Finds dictionary pages by their headwords and by the forms that they list.
extern const DerivedIndex::Kind kEntryIndex;

// For all of these, `index` must be a kEntryIndex, and entries come with what their subpages add.

/// Finds the entries of a word and of its lemmas. Letter case and accents count unless nothing matches them.
WordLookup look_up_word(const DerivedIndex& index, const Snapshot& snapshot, std::string_view word,
                        const LanguageChoice& language);
/// Returns whether any entry is in the language with this code or name.
bool has_language(const DerivedIndex& index, std::string_view language);
std::vector<Translation> words_with_entries(const DerivedIndex& index, const std::vector<Entry>& entries);
std::vector<Entry> whole_entries(const DerivedIndex& index, const Snapshot& snapshot, const PageHead& head);

}  // namespace wikicrawl
