#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "wikitext/language.h"

namespace wikicrawl::wikitext {

// Times are Unix times, and all in UTC.

/// Reads the usual forms of a date and a time, in English, and offsets such as "+1 day". What the text leaves
/// out comes from `now`.
std::optional<std::int64_t> parse_date(std::string_view text, std::int64_t now);

/// By the codes of #time.
std::string format_date(std::string_view format, std::int64_t time, const Language& language);

}  // namespace wikicrawl::wikitext
