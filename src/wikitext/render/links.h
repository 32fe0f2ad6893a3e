#pragma once

#include <string>

#include "wikitext/page_state.h"

namespace wikicrawl::wikitext {

/// [[Links]], images, categories and language links. It notes the categories and the linked articles in
/// `state`.
std::string render_links(std::string_view text, PageState& state);

/// [https://example.org Links] in single brackets. A bare address stays text, as that is what it shows.
std::string render_external_links(std::string_view text);

}  // namespace wikicrawl::wikitext
