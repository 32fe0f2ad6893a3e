#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// Marks text that is in no language, such as IPA and program code.
inline constexpr std::string_view kNoLanguage = "zxx";

/// Returns a language tag in lower case with hyphens; empty if it is not shaped like one.
std::string normalise_language_tag(std::string_view tag);

/// Returns whether text tagged `tag` is in the language `wanted`: "en-gb" is "en", but not the reverse.
bool language_matches(std::string_view tag, std::string_view wanted);

/// Returns the code of the language that has this name, in any letter case, in the language `named_in`.
/// Empty if there is none.
std::string language_code(std::string_view name, std::string_view named_in);

/// Returns the code for what a user typed: a code, an English name or the language's own name. Empty if
/// unknown.
std::string identify_language(std::string_view typed);

/// Returns "en" for ISO 639-3's "eng".
std::string shortest_language_code(std::string_view code);

bool is_language_code(std::string_view code);

/// Returns a language's name, as does the next function. Both give the code itself if no name is known.
std::string language_name(std::string_view code, std::string_view named_in);
std::string english_language_name(std::string_view code);

/// Returns every English and native name that identify_language() knows.
Strings language_names();

}  // namespace wikicrawl
