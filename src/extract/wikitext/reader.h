#pragma once

#include <string_view>

#include "model/article.h"
#include "model/wiki.h"

namespace wikicrawl {

/// Renders wikitext to the HTML that its wiki would, as far as that goes without running templates, and
/// reads that like any page. Throws Error if it passes a limit.
Article read_wikitext(std::string_view wikitext, const std::string& title, const Wiki& wiki);

}  // namespace wikicrawl
