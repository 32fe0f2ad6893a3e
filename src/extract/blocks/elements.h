#pragma once

#include <optional>

#include "html/document.h"
#include "model/structure.h"
#include "url/url.h"

// What single elements say besides their text.
namespace wikicrawl {

/// Returns where a link leads, as a span without its place. Nothing for a missing page, a place on the same
/// page, or a scheme other than HTTP. With `has_titles`, a link's `title` is that of its page, as in
/// MediaWiki.
std::optional<Span> link_of(const html::Node& anchor, const Url& base, bool has_titles);

/// Returns the id by which a link finds a heading; empty if it has none.
std::string anchor_of(const html::Node& heading);

/// Returns the value of a CodeSource span.
std::string source_of_code(const html::Node& pre);

/// Returns the language that the element declares. That is empty for the page's own, and kNoLanguage for IPA,
/// code and transliterations.
std::optional<std::string> declared_language(const html::Node& element, std::string_view page_language);

}  // namespace wikicrawl
