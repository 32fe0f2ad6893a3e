#pragma once

#include "model/article.h"

namespace wikicrawl {

/// Returns what stands between two lines of a cell, when they are written as one.
std::string_view separator_in_cell(std::string_view earlier, std::string_view later, const Container& cell);

/// Returns the page's infoboxes. A field is a row of a name and one or two values.
std::vector<Infobox> infoboxes_of(const Article& article);

}  // namespace wikicrawl
