#pragma once

#include <functional>
#include <memory>

#include "base/sorter.h"
#include "text/collation.h"
#include "wikicrawl/words.h"
#include "words/tally.h"

namespace wikicrawl {

/// Any number of words in one of the orders of --sort, in bounded memory.
class SortedWords {
 public:
  explicit SortedWords(WordOptions::Sort order = WordOptions::Sort::Bytes, std::string_view language = "");

  void add(const ListedWord& word);
  [[nodiscard]] std::uint64_t size() const { return sorter_.size(); }
  void for_each(const std::function<void(ListedWord&)>& visit) const;
  /// Makes a cursor for read_next().
  [[nodiscard]] Sorter::Cursor cursor() const { return Sorter::Cursor(sorter_); }
  /// Reads the next word into `word`. Returns false at the end.
  bool read_next(Sorter::Cursor& cursor, ListedWord& word) const;

 private:
  WordOptions::Sort order_;
  std::unique_ptr<Collation> collation_;
  Sorter sorter_;
  std::string key_;
};

}  // namespace wikicrawl
