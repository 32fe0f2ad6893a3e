#pragma once

#include "extract/language_choice.h"
#include "store/store.h"

namespace wikicrawl {

/// A corpus's entries, with what their subpages and conjugation pages add.
class Dictionary {
 public:
  /// Reads every page's head.
  explicit Dictionary(const Snapshot& snapshot);

  void add_supplements(const PageHead& head, std::vector<Entry>& entries) const;
  /// Returns a page's entries in one language.
  [[nodiscard]] std::vector<Entry> entries_of(const PageHead& head, const LanguageChoice& language) const;
  /// Visits the entries in the order of their URLs.
  void for_each_entry(const LanguageChoice& language, const std::function<void(Entry&)>& visit) const;

 private:
  const Snapshot& snapshot_;
  /// By site and word: the URLs and ids of the pages that add to it.
  StringMap<std::vector<std::pair<std::string, UrlId>>> supplements_;
};

/// Returns whether a wiki is a Wiktionary, or has entries on half its pages. A page of any wiki may look like
/// one.
bool is_dictionary(const Snapshot& snapshot);

/// Counts the articles of dictionaries that gave no entry. A site is one if it is a Wiktionary, or if half
/// its articles have entries.
class EntryCensus {
 public:
  struct Count {
    std::uint64_t pages = 0;
    std::uint64_t without_entry = 0;
    std::string example_title{};  ///< Of the first without one, by URL.
    std::string example_url{};
  };

  explicit EntryCensus(const Snapshot& snapshot);

  void add(const PageHead& head);
  [[nodiscard]] Count total() const;

 private:
  StringSet wiktionaries_;
  StringMap<Count> by_origin_;
};

}  // namespace wikicrawl
