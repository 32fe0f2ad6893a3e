#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// Returns the marks that only dictionaries add to the language's words, by data/title_marks.tsv.
std::u32string_view optional_marks(std::string_view language);

/// Returns a word as its page is titled: without those marks, and without stress marks.
std::string as_title(std::string_view word, std::string_view language);

}  // namespace wikicrawl
