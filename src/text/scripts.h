#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"

namespace wikicrawl {

/// A choice of writing systems.
class Scripts {
 public:
  /// Chooses scripts by their ISO 15924 codes or English names. Throws a usage Error that names `option` for
  /// an unknown one.
  Scripts(const Strings& names, std::string_view option);

  /// Returns whether the word has a letter, and all its letters are of these scripts.
  [[nodiscard]] bool cover(std::string_view word) const;

 private:
  std::vector<int> codes_;
};

/// Returns whether the word has only letters, with the marks and joiners that belong to them.
bool is_letters_only(std::string_view word);

/// Returns whether the language's alphabet has every letter of the word, in either case.
bool is_in_alphabet(std::string_view word, std::string_view language);

}  // namespace wikicrawl
