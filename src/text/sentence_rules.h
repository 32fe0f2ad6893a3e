#pragma once

#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// One language's rows of data/sentence_rules.tsv, which explains them.
struct SentenceRules {
  /// `own_abbreviations` end no sentence. Their last full stop may be left out.
  SentenceRules(std::string_view language, const Strings& own_abbreviations);

  StringSet never;
  StringSet seldom;
  StringSet numbered;
  StringSet starters;
  Strings after_quotation;
  Strings terminators;
  Strings joins_after;
  Strings joins_before;
  bool has_ordinal_dots = false;
  bool ends_at_spaces = false;
};

}  // namespace wikicrawl
