#pragma once

#include <string>
#include <string_view>

#include "wikitext/expand/expander.h"

namespace wikicrawl::wikitext {

/// Returns the HTML of Fandom's <infobox> tag, whose XML lays out the arguments of `frame`.
std::string render_portable_infobox(Expander& expander, Frame& frame, std::string_view content);

}  // namespace wikicrawl::wikitext
