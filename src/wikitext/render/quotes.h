#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::wikitext {

/// Bold and italics, which end with their line.
std::string render_quotes(std::string_view text);

}  // namespace wikicrawl::wikitext
