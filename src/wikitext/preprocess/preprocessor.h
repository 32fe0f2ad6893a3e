#pragma once

#include "wikitext/preprocess/tree.h"
#include "wikitext/site_config.h"

namespace wikicrawl::wikitext {

/// Decides what <noinclude>, <includeonly> and <onlyinclude> leave.
enum class Reading : std::uint8_t { AsPage, AsTemplate };

/// Accepts any text, in linear time. Comments are dropped, and markup that is never closed stays text.
std::vector<Node> preprocess(std::string_view text, Reading reading, const SiteConfig& site);

}  // namespace wikicrawl::wikitext
