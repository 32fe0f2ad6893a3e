#pragma once

#include "engines/engine.h"

// DokuWiki's index, which opens one namespace a request, and its feed of recent changes.
namespace wikicrawl::dokuwiki {

std::vector<ListingUrl> first_urls(const WikiLayout& layout, SourceKind kind);

/// Changes up to `since`, by the wiki's clock, are already known.
ListingReply read_listing(const WikiLayout& layout, const Url& asked, std::string_view body,
                          std::int64_t since);

}  // namespace wikicrawl::dokuwiki
