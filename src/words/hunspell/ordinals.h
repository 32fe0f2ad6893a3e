#pragma once

#include "base/strings.h"

namespace wikicrawl {

/// The words and compound rules by which Hunspell accepts "21st" and "111th", but not "11st".
struct Ordinals {
  /// It takes four flags, from `first_flag` on. It is empty for a language without rows in
  /// data/word_rules.tsv.
  Ordinals(std::string_view language, std::uint32_t first_flag);

  std::vector<std::pair<std::string, std::vector<std::uint32_t>>> words;
  std::string rules;
};

}  // namespace wikicrawl
