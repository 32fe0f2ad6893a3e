#pragma once

#include "base/sorter.h"
#include "exporting/stardict/dictzip.h"

namespace wikicrawl {

/// Writes the index, the articles and the synonyms of a StarDict dictionary. Readers show one article for a
/// word. So a form with only one lemma is a synonym of it, and any other word's article also has the text of
/// its lemmas.
class StarDictWriter {
 public:
  explicit StarDictWriter(const std::string& stem)
      : index_(stem + ".idx"), articles_(stem + ".dict.dz"), synonyms_(stem + ".syn") {}

  /// Adds an article. One that `is_form` only says what the word is a form of.
  void add(std::string_view word, std::string_view html, bool is_form = false);
  /// Makes a form, a redirect or another way to type it lead to a word.
  void add_form(std::string_view word, std::string_view form);
  /// Makes a variant's article go on with that of the word, also for the variant's forms.
  void add_variant(std::string_view word, std::string_view variant);

  /// Writes the files, and returns the lines of the .ifo file that give their sizes.
  std::string write();
  /// Makes the files appear.
  void finish();

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  using Notes = std::vector<std::string_view>;

  void pass_to_variants(std::string_view key, const Notes& notes);
  void pass_to_forms(std::string_view key, const Notes& notes);
  void write_word(std::string_view key, const Notes& notes, bool may_be_synonym);

  Output index_;
  Output articles_;
  Output synonyms_;
  DictzipWriter dictzip_;
  Sorter added_{Sorter::kDefaultMemory / 2};
  Sorter lemmas_{Sorter::kDefaultMemory / 2};
  Sorter words_;
  Sorter numbers_;
  TempFile lemma_texts_;
  std::uint64_t count_ = 0;
  std::uint64_t index_size_ = 0;
  std::uint64_t articles_size_ = 0;
};

}  // namespace wikicrawl
