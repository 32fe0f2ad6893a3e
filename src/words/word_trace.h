#pragma once

#include "words/sources.h"

namespace wikicrawl {

/// Follows the word of --why through the making of a list. Without such a word it does nothing.
class WordTrace {
 public:
  WordTrace(std::string_view word, const Tally& tally, std::string language);

  void on_counted(std::string_view key, const ListedWord& word);
  void on_removed(const ListedWord& word, std::string_view filter, bool may_lack_labels = false);
  void on_added(const ListedWord& word);
  void on_listed(const ListedWord& word);

  /// Reads the store once more, to say where the word is found and what kept it from being counted.
  Verdict finish(WordOptions::From from, const WordSource& source, const Lexicon& lexicon,
                 const ListNeeds& needs) &&;

 private:
  [[nodiscard]] bool is_traced(const ListedWord& word) const;
  /// Returns whether the word is counted when no filter but the language applies.
  [[nodiscard]] bool is_found(WordOptions::From from, const Snapshot& snapshot,
                              const LanguageChoice& language, bool lower_case) const;
  /// Returns the flags that may have kept the word from being counted; empty if the store lacks it.
  [[nodiscard]] std::string filter_before_counting(WordOptions::From from, const WordSource& source) const;

  Verdict verdict_;
  const Tally& tally_;
  std::string language_;
  std::string key_;
  std::uint64_t other_count_ = 0;  ///< Of the commonest other spelling.
  bool was_counted_ = false;
  bool was_added_ = false;
};

}  // namespace wikicrawl
