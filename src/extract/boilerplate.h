#pragma once

#include "html/document.h"

// Separates a page's text from its boilerplate, using data/page_parts.tsv.
namespace wikicrawl {

class SiteEngine;

/// Returns whether the element is navigation, a reference, a notice or the like. `engine` adds its own rules.
bool is_boilerplate(const html::Node& element, const SiteEngine* engine = nullptr);

/// Returns whether the element's own attributes hide it. A section that the mobile skin has folded is not
/// hidden.
bool is_hidden(const html::Node& element);

/// Returns whether its text is IPA, a formula or code.
bool is_in_no_language(const html::Node& element);

}  // namespace wikicrawl
