#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engines/engine.h"

// MediaWiki's Action API: builds request URLs and parses responses. The wiki must have an `api_path`.
namespace wikicrawl::mediawiki {

std::string site_info_url(const Wiki& wiki);
/// Returns the request for the wiki's settings, outside a listing of pages.
std::string settings_url(const Wiki& wiki);
/// Returns the request that lists a namespace's pages without redirects. It asks for each page's revision,
/// which shows a change, and a stale copy from a cache.
std::string all_pages_url(const Wiki& wiki, int namespace_id);
std::string category_url(const Wiki& wiki, std::string_view title);
/// Returns the request for the oldest change that the wiki lists. Its response yields the URLs for the recent
/// changes and the logs.
std::string oldest_change_url(const Wiki& wiki);

/// Returns the recent changes and the logs.
std::vector<ListingUrl> change_urls(const Wiki& wiki, std::int64_t since);

/// Changes up to `since`, by the wiki's clock, are already known.
ListingReply read_reply(const Url& asked, std::string_view body, const Wiki& wiki, std::int64_t since);

}  // namespace wikicrawl::mediawiki
