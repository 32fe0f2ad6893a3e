#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "wikitext/language.h"

namespace wikicrawl::wikitext {

// Times are Unix times, and all in UTC.

/// Reads the usual forms of a date and a time, in English, and offsets such as "+1 day". What the text leaves
/// out comes from `now`.
std::optional<std::int64_t> parse_date(std::string_view text, std::int64_t now);

/// Formats a date by the codes of #time. A code that is not implemented shows nothing, and is given to
/// `on_unknown_code`.
std::string format_date(std::string_view format, std::int64_t time, const Language& language,
                        const std::function<void(std::string_view)>& on_unknown_code = nullptr);

}  // namespace wikicrawl::wikitext
