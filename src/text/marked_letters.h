#pragma once

#include <string>
#include <string_view>

#include "base/tables.h"

namespace wikicrawl {

/// Hides the punctuation that is part of a language's spelling from the word breaker, by turning it into rare
/// letters.
class MarkedLetters {
 public:
  explicit MarkedLetters(std::string_view language);

  [[nodiscard]] bool has_any() const { return !letters_.empty() || !words_.empty(); }
  /// Takes the text between two spaces.
  [[nodiscard]] std::string hide(std::string_view chunk) const;
  [[nodiscard]] static std::string restore(std::string word);

 private:
  TableRow letters_;
  TableRow words_;
};

}  // namespace wikicrawl
