#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "url/url.h"

// Judges URLs by their shape alone, by data/traps.tsv. On a MediaWiki the layout knows better.
namespace wikicrawl {

inline constexpr std::size_t kMaxUrlBytes = 4096;

bool is_session_parameter(std::string_view name);
Url without_session(Url url);

/// Why following this link would be useless or endless, such as "a calendar link".
std::optional<std::string> find_trap(const Url& url);

/// Whether a redirect to this URL looks like a demand to log in.
bool is_login_url(const Url& url);

/// Whether its extension says that it is no page.
bool names_a_file(const Url& url);

}  // namespace wikicrawl
