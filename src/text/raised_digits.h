#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

// Unicode's superscripts and subscripts, as in 10⁶ and H₂O.

/// Nothing unless the text is only digits and the signs + - = ( ).
std::optional<std::string> to_superscript(std::string_view text);
std::optional<std::string> to_subscript(std::string_view text);

bool is_raised_or_lowered_digit(char32_t code_point);

}  // namespace wikicrawl
