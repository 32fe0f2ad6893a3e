#pragma once

#include "base/files.h"
#include "extract/language_choice.h"
#include "store/store.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// Returns whether an entry is written. It may remove parts of it.
using EntryFilter = std::function<bool(Entry&)>;

// Each returns the number of lines written.
std::uint64_t export_entries(const Snapshot& snapshot, EntryOptions::Format format,
                             const LanguageChoice& language, const EntryFilter& keep, Output& output);

/// Writes a table of lemma, form and tags. A form's own entry counts where its lemma does not list it.
std::uint64_t export_forms(const Snapshot& snapshot, const LanguageChoice& language, Output& output);

/// Writes a table of word, translation, part of speech and sense. The entries of `to` count too, read
/// backwards.
std::uint64_t export_translations(const Snapshot& snapshot, const LanguageChoice& from,
                                  const LanguageChoice& to, Output& output);

}  // namespace wikicrawl
