#pragma once

#include <string>
#include <string_view>

#include "model/structure.h"

namespace wikicrawl {

/// Encodes a page's structure in a few bytes for each block and span.
std::string encode_structure(const Structure& structure);
/// Throws Error if it is damaged, or does not fit a text of that size.
Structure decode_structure(std::string_view bytes, std::size_t text_size);

}  // namespace wikicrawl
