#pragma once

#include <string>

#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Returns the word that an element shows, as its own entry would be titled: without the stress marks,
/// macrons and vowel points that dictionaries add. If there is a link, its target gives the spelling.
std::string spelling_of(const html::Node& element, const Entry& entry);

/// Returns a word shown within `scope`, as its own entry would be titled.
std::string spelling_in(const html::Node& scope, std::string_view shown, const Entry& entry);

/// Returns the spelling of a word that links to `title`, which may be empty.
std::string spelling_by_title(std::string_view shown, std::string_view title, const Entry& entry);

/// Returns the title of the page that a link leads to.
std::string linked_title(const html::Node& link);

/// Returns whether a word has letters, and no Latin one.
bool is_in_other_script(std::string_view word);

/// Returns whether the two are equal apart from diacritics.
bool has_same_letters(std::string_view left, std::string_view right);

}  // namespace wikicrawl
