#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl::wikitext {

/// Returns the result of #expr, which is empty for an empty expression. Nothing for a wrong one.
std::optional<std::string> evaluate(std::string_view expression);

/// Formats a number with 14 significant digits, as PHP does.
std::string number_text(double number);

}  // namespace wikicrawl::wikitext
