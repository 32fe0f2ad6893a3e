#pragma once

#include "base/disk_map.h"
#include "text/word_breaker.h"
#include "words/entry_filters.h"

namespace wikicrawl {

/// Applies the filters of `words` to whole entries, for a small or a child-safe dictionary.
class EntryChoice {
 public:
  EntryChoice(const Snapshot& snapshot, WordOptions options);

  [[nodiscard]] bool has_word(std::string_view word) const {
    return !words_.find(straighten_apostrophes(word)).empty();
  }
  /// Returns whether an entry stays. It removes the senses, forms and related words that the filters rule
  /// out.
  bool keep(Entry& entry) const;

  Strings warnings;

 private:
  void remove_senses(Entry& entry) const;

  const WordOptions options_;
  const LanguageChoice language_;
  Lexicon lexicon_;
  const WordSource source_;
  const EntryFilters filters_;
  DiskMap words_;
  Lexicon::Marks unwanted_ = 0;
};

}  // namespace wikicrawl
