#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::html {

/// Converts a page to UTF-8. The charset is chosen in the HTML standard's order: the byte order mark, the
/// Content-Type header (which may be empty), the page's own declaration, ICU's detector, windows-1252.
std::string to_utf8_html(std::string bytes, std::string_view content_type);

}  // namespace wikicrawl::html
