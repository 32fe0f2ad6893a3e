#pragma once

#include "extract/dictionary/edition.h"

namespace wikicrawl {

/// Returns a language's name in the edition's language; empty if ICU has none.
const std::string& name_of_language(std::string_view code, const Edition& edition);

/// Returns the language's name in the edition's own language, marked with its code.
std::string marked_language(std::string_view code, const Edition& edition);

bool looks_like_language_code(std::string_view text);

}  // namespace wikicrawl
