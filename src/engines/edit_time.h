#pragma once

#include <cstdint>
#include <optional>

#include "engines/page_metadata.h"

namespace wikicrawl {

/// Returns the time of the last edit, as the page's metadata gives it.
std::optional<std::int64_t> declared_edit_time(const PageMetadata& metadata);

/// Reads the time in a line for people, such as "Last edited on 5 May 2024, at 10:11", with the months of
/// `language`. Such a line names no time zone, so it is taken for UTC.
std::optional<std::int64_t> written_edit_time(std::string_view line, const std::string& language);

}  // namespace wikicrawl
