#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engines/engine.h"

// MediaWiki's Action API: the URLs to ask, and what their answers mean. The wiki must have an `api_path`.
namespace wikicrawl::mediawiki {

std::string site_info_url(const Wiki& wiki);
/// Without redirects. Revisions cost the wiki more, and are for finding changes.
std::string all_pages_url(const Wiki& wiki, int namespace_id, bool with_revisions);
std::string category_url(const Wiki& wiki, std::string_view title);
/// Its answer leads on to the recent changes and the logs.
std::string oldest_change_url(const Wiki& wiki);

/// `since` is the wiki's time up to which its changes are known.
ListingReply read_reply(const Url& asked, std::string_view body, const Wiki& wiki, std::int64_t since);

}  // namespace wikicrawl::mediawiki
