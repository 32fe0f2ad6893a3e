#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::html {

/// A page's bytes as UTF-8. The charset comes from the byte order mark, else the Content-Type header
/// (which may be empty), else the page's own declaration, else a guess.
std::string to_utf8_html(std::string bytes, std::string_view content_type);

}  // namespace wikicrawl::html
