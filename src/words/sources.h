#pragma once

#include <string>

#include "corpus/dictionary.h"
#include "extract/language_choice.h"
#include "store/store.h"
#include "wikicrawl/words.h"
#include "words/lexicon.h"
#include "words/list_needs.h"
#include "words/removed_words.h"
#include "words/tally.h"
#include "words/true_case.h"

// Each of these counts the words of one --from.
namespace wikicrawl {

struct WordSource {
  const Snapshot& snapshot;
  const LanguageChoice& language;
  const WordOptions& options;
  const TrueCase* true_case = nullptr;              ///< Of this snapshot's text, for --case true.
  RemovedWords* removed = nullptr;                  ///< Gets the headwords that a filter on entries removes.
  RunningText* text = nullptr;                      ///< Set where text is counted.
  const std::vector<bool>* chosen_pages = nullptr;  ///< By id, for headwords and titles. Null for all.

  [[nodiscard]] bool has(const PageHead& head) const {
    return chosen_pages == nullptr || (*chosen_pages)[head.id];
  }
};

/// What a pass over the store found, apart from the words.
struct Survey {
  std::string emptied_by;  ///< The flag that filtered out every word, if any.
  StringSet languages;     ///< Those that the store has, by name or tag.
  // Only for headwords.
  EntryCensus::Count census;
  std::uint64_t entries_without_labels = 0;  ///< Those that were left out as their labels may be lost.

  void note_language(std::string_view name) {
    if (!languages.contains(name)) languages.emplace(name);
  }
};

Survey count_text(const WordSource& source, Tally& tally);
Survey count_titles(const WordSource& source, Tally& tally);

Survey count_headwords(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs,
                       Tally& tally);
/// Sets where the verdict's word is in the entries, and which of their filters it does not pass. `tally` only
/// says which spellings are the same.
void trace_headword(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs,
                    const Tally& tally, Verdict& verdict);

}  // namespace wikicrawl
