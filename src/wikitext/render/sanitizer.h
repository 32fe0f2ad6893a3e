#pragma once

#include <string>

#include "wikitext/page_state.h"

namespace wikicrawl::wikitext {

/// Keeps the HTML elements that wikitext may use, and turns any other tag into text.
std::string sanitize_html(std::string_view text, const PageState& state);

/// Escapes each & that starts no character reference. In wikitext a character reference needs its semicolon,
/// while HTML reads "&copy" as a sign.
std::string escape_stray_ampersands(std::string_view html);

/// Returns the attributes that are kept, each after a space, and written so that no later pass finds markup
/// in them.
std::string sanitize_attributes(std::string_view attributes, const PageState& state);
/// Appends the value of an attribute in the same way.
void append_attribute_value(std::string& html, std::string_view value);

/// Returns an attribute's value as written; empty if it is missing.
std::string_view attribute_value(std::string_view attributes, std::string_view name);

}  // namespace wikicrawl::wikitext
