#pragma once

#include <string>

#include "wikitext/language.h"

namespace wikicrawl::wikitext {

/// Resolves -{ }- markup to one variant, on the wikis that have it. Other text keeps the script it was
/// written in.
std::string choose_variants(std::string text, const Language& language);

}  // namespace wikicrawl::wikitext
