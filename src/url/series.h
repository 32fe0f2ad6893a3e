#pragma once

#include <cstdint>
#include <string_view>

#include "base/strings.h"

// A series is a chain of URLs that differ only in their numbers, such as ?page=N or /archive/YYYY/MM.

namespace wikicrawl {

bool are_in_one_series(std::string_view url, std::string_view other);

/// Equal for the pages of a series that differ only in their numbers, and link to the same pages outside the
/// series. 0 if the URL has no number.
std::uint64_t digest_in_series(std::string_view url, std::string_view text, const Strings& links);

}  // namespace wikicrawl
