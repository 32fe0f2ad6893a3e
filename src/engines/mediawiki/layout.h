#pragma once

#include "model/wiki.h"

// How MediaWiki maps titles to URLs, and back.
namespace wikicrawl::mediawiki {

/// Returns the title in NFC, with single spaces for underscores.
std::string normalise_title(std::string_view title);

/// Infers the layout from a URL that is known to show the page with this title.
std::optional<WikiLayout> layout_from_example(const Url& url, std::string_view title);
/// Guesses the layout from the shape of a URL alone, where it is one of the usual ones.
std::optional<WikiLayout> guess_layout(const Url& url);

/// Returns the page and the view that a URL names. Nothing for a URL outside the wiki.
std::optional<PageAddress> address_of(const WikiLayout& layout, const Url& url);
/// Returns the title of a link like "/wiki/Title#part", quickly. Empty for a link of any other shape.
std::string title_of_plain_link(const WikiLayout& layout, std::string_view href);
/// Returns the URL as the wiki itself writes it.
std::string url_of(const WikiLayout& layout, std::string_view title);
/// Returns the canonical form of `url`. `address` is what address_of() returned for it.
std::string canonical_url(const WikiLayout& layout, const Url& url, const PageAddress& address);

}  // namespace wikicrawl::mediawiki
