#pragma once

#include "extract/language_choice.h"
#include "search/derived_index.h"

namespace wikicrawl {

/// Finds dictionary pages by their headwords and by the forms that they list.
extern const DerivedIndex::Kind kEntryIndex;

struct WordLookup {
  std::vector<Entry> entries;  ///< The word's own.
  std::vector<Entry> lemmas;   ///< Those that it is a form of.
};

// For both, `index` must be a kEntryIndex, and entries come with what their subpages add.

/// Letter case and accents count unless nothing matches them.
WordLookup look_up_word(const DerivedIndex& index, const Snapshot& snapshot, std::string_view word,
                        const LanguageChoice& language);
std::vector<Entry> whole_entries(const DerivedIndex& index, const Snapshot& snapshot, const PageHead& head);

/// The tags that `lemma` gives to each of its forms that is spelled like `form`.
std::vector<Strings> tags_as_form(const Entry& lemma, std::string_view form);

}  // namespace wikicrawl
