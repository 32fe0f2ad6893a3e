#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::wikitext {

/// Deeper lists are not nested further.
inline constexpr std::size_t kMaxListDepth = 40;

/// Paragraphs, lists and indented preformatted text.
std::string render_blocks(std::string_view text);

}  // namespace wikicrawl::wikitext
