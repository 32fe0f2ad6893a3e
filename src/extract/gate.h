#pragma once

#include <optional>
#include <string>

#include "html/document.h"
#include "wiki/page_facts.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// "a browser check" or "a login page", if the page is one, by the signs in data/gates.tsv.
std::optional<std::string> find_gate(const html::Document& document, const PageFacts& facts,
                                     const Page& page);

}  // namespace wikicrawl
