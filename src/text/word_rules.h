#pragma once

#include <string>
#include <string_view>

#include "base/tables.h"

namespace wikicrawl {

// The rows of data/word_rules.tsv.

bool has_word_rule(std::string_view rule, std::string_view language);
/// Returns the rule's values; none if the language lacks the rule.
TableRow word_rule(std::string_view rule, std::string_view language);

/// Returns a word as it is commonly written, such as Russian without the dots on ё.
std::string commonly_spelt(std::string_view word, std::string_view language);

}  // namespace wikicrawl
