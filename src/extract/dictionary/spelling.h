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

/// Returns whether the two are equal apart from diacritics.
bool has_same_letters(std::string_view left, std::string_view right);

}  // namespace wikicrawl
