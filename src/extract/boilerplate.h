#pragma once

#include "html/document.h"

// Tells a page's content from its boilerplate, by data/page_parts.tsv.
namespace wikicrawl {

/// The element that holds the page's own content; at worst the whole document.
const html::Node& find_content(const html::Document& document, bool is_mediawiki);

/// Whether the element is navigation, a reference, a notice or the like, and no part of the text.
bool is_boilerplate(const html::Node& element, bool is_mediawiki);

/// Whether the element's own attributes hide it. A section that the mobile skin has folded is not hidden.
bool is_hidden(const html::Node& element);

/// Whether its text is IPA, a formula or code.
bool is_in_no_language(const html::Node& element);

}  // namespace wikicrawl
