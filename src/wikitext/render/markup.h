#pragma once

#include <string>

#include "wikitext/page_state.h"
#include "wikitext/variants/page_converter.h"

namespace wikicrawl::wikitext {

/// Renders a page's expanded wikitext as HTML. It has the elements that decide what a reader sees, but leaves
/// out end tags that HTML implies, link addresses and most attributes.
std::string render_page(std::string expanded, PageState& state, VariantConverter& converter);

/// Renders the content of a tag: without paragraphs and lists, and with the strip markers still in it.
std::string render_inline(std::string expanded, PageState& state);

}  // namespace wikicrawl::wikitext
