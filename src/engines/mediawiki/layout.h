#pragma once

#include "model/wiki.h"

// How MediaWiki maps titles to URLs, and back.
namespace wikicrawl::mediawiki {

/// NFC, with single spaces for underscores.
std::string normalise_title(std::string_view title);

/// From a URL that is known to show the page with this title.
std::optional<WikiLayout> layout_from_example(const Url& url, std::string_view title);
/// From the shape of a URL alone, where it is one of the usual ones.
std::optional<WikiLayout> guess_layout(const Url& url);

/// Nothing for a URL outside the wiki.
std::optional<PageAddress> address_of(const WikiLayout& layout, const Url& url);
/// A fast path for links like "/wiki/Title#part". Empty for a link of any other shape.
std::string title_of_plain_link(const WikiLayout& layout, std::string_view href);
/// The URL as the wiki itself writes it.
std::string url_of(const WikiLayout& layout, std::string_view title);
/// The canonical form of `url`. `address` is what address_of() returned for it.
std::string canonical_url(const WikiLayout& layout, const Url& url, const PageAddress& address);

}  // namespace wikicrawl::mediawiki
