#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// A `%` that starts no escape stays as it is.
std::string percent_decode(std::string_view text);

/// Escapes controls, spaces, bytes outside ASCII, and the characters in `also`.
std::string percent_encode(std::string_view text, std::string_view also);

/// Escapes all but letters, digits, `-._~` and the characters in `kept`.
std::string percent_encode_all_but(std::string_view text, std::string_view kept);

/// RFC 3986, 6.2.2: escapes in upper case, and none for characters that never need one.
std::string normalise_escapes(std::string_view text);

}  // namespace wikicrawl
