#pragma once

#include <string>

#include "wikitext/page_state.h"
#include "wikitext/variants/page_converter.h"

namespace wikicrawl::wikitext {

/// From a page's expanded wikitext to its HTML. It has the elements that decide what a reader sees, but
/// leaves out end tags that HTML implies, link addresses and most attributes.
std::string render_page(std::string expanded, PageState& state, VariantConverter& converter);

/// The same without paragraphs and lists, and with the strip markers still in it: for the content of a tag.
std::string render_inline(std::string expanded, PageState& state);

}  // namespace wikicrawl::wikitext
