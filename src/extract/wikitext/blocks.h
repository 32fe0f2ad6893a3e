#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// The second pass over wikitext: headings, lists, tables and paragraphs become HTML.
std::string render_blocks(std::string_view text);

}  // namespace wikicrawl
