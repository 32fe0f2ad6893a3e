#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

/// Converts to UTF-8, reading a charset's name as browsers do. Bad bytes become U+FFFD.
/// Returns nothing if the charset is unknown.
std::optional<std::string> decode_charset(std::string_view bytes, std::string_view charset);

/// Converts to UTF-8 and drops the byte order mark, if the bytes start with one.
std::optional<std::string> decode_by_byte_order_mark(std::string_view bytes);

/// Whether the charset has every character of the UTF-8 text.
bool fits_charset(std::string_view text, std::string_view charset);

/// For bytes that name no charset: UTF-8 where they are that, else ICU's best guess.
std::string decode_by_guess(std::string_view bytes);

}  // namespace wikicrawl
