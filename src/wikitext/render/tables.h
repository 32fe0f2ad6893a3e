#pragma once

#include <string>

#include "wikitext/page_state.h"

namespace wikicrawl::wikitext {

std::string render_tables(std::string text, const PageState& state);

}  // namespace wikicrawl::wikitext
