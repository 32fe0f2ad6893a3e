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
};

/// Counts words, and the pages that they are on. The two apostrophes count as one.
class Tally {
 public:
  /// Add one page's words together.
  void add(std::string_view word, UrlId page);

  /// In no order; each word in its commonest spelling.
  std::vector<ListedWord> take() &&;

 private:
  struct Counts {
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    UrlId last_page = 0;
  };

  StringMap<Counts> counts_;
  StringMap<std::uint64_t> curly_spellings_;
};

}  // namespace wikicrawl
