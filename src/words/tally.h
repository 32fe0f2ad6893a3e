#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "store/records.h"

namespace wikicrawl {

struct ListedWord {
  std::string word;
  std::uint64_t count = 0;
  std::uint64_t pages = 0;
  Strings ipa;
  bool profane = false;
};

/// Counts words, and the pages that they are on. The two apostrophes count as one.
class Tally {
 public:
  struct Counts {
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    UrlId last_page = 0;
  };

  explicit Tally(bool lower_case) : lower_case_(lower_case) {}

  /// Add one page's words together.
  void add(std::string_view word, std::string_view language, UrlId page);
  void add_ipa(std::string_view word, std::string_view language, const Strings& ipa);

  /// A word is profane if every entry that brought it is.
  void note_profanity(std::string_view word, std::string_view language, bool profane);

  [[nodiscard]] bool empty() const { return counts_.empty(); }
  /// The spelling by which a word is counted and matched.
  [[nodiscard]] std::string key_of(std::string_view word, std::string_view language) const;
  [[nodiscard]] Counts counts_of(std::string_view key) const;

  /// In no order; each word in its commonest spelling.
  [[nodiscard]] std::vector<ListedWord> words() const;

 private:
  bool lower_case_;
  StringMap<Counts> counts_;
  StringMap<std::uint64_t> curly_spellings_;
  StringMap<Strings> ipa_;
  StringMap<bool> profane_;
};

}  // namespace wikicrawl
