#pragma once

#include <vector>

#include "extract/dictionary/edition.h"
#include "extract/language_choice.h"

namespace wikicrawl {

/// Returns the sections of a dictionary page's wikitext whose headings name some other language than the
/// wanted one.
std::vector<std::string_view> sections_in_other_languages(std::string_view wikitext, const Edition& edition,
                                                          const LanguageChoice& wanted);

}  // namespace wikicrawl
