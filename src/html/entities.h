#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::html {

/// Replaces named and numeric character references, as a browser does in text.
std::string decode_text(std::string_view raw);
/// Decodes the character references in an attribute, where "?a=1&copy=2" is left alone.
std::string decode_attribute(std::string_view raw);

}  // namespace wikicrawl::html
