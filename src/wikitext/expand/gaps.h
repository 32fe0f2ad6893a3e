#pragma once

#include <string>
#include <string_view>

#include "wikitext/site_config.h"

namespace wikicrawl::wikitext {

/// The class of an empty element in a list's item that has lost the start of its text, where labels stand.
inline constexpr std::string_view kGapClass = "wikicrawl-gap";

/// Marks the items of lists that a failed call may have cost their start. Its output is `out` from `start`
/// on, and `source_before` is the page's wikitext up to the call.
void mark_gaps(std::string_view source_before, std::size_t start, std::string& out);

/// Returns whether it is one of the pages that Wiktionary transcludes only to list the callers. They are
/// missing on purpose.
bool is_tracking_page(const Title& title);

}  // namespace wikicrawl::wikitext
