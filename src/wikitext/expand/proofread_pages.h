#pragma once

#include <string>
#include <string_view>

#include "wikitext/expand/expander.h"

namespace wikicrawl::wikitext {

/// Expands Wikisource's <pages> tag, which joins the transcribed pages of a scanned work.
std::string expand_pages_tag(Expander& expander, Frame& frame, std::string_view attributes);

}  // namespace wikicrawl::wikitext
