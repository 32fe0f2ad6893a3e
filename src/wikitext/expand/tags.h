#pragma once

#include "wikitext/expand/expander.h"

namespace wikicrawl::wikitext {

/// Returns the wikitext that takes the place of an extension tag, which is mostly a strip marker.
std::string expand_tag(Expander& expander, Frame& frame, const std::string& name, std::string_view attributes,
                       std::string_view content);

}  // namespace wikicrawl::wikitext
