#pragma once

#include <vector>

#include "html/document.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// The dictionary entries in a wiki page's content; none if it is no dictionary page.
std::vector<Entry> read_entries(const html::Node& content, const Page& page);

}  // namespace wikicrawl
