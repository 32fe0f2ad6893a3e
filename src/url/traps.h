#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "url/url.h"

// Detects crawler traps from the URL alone, using data/traps.tsv. URLs of a known MediaWiki are judged by its
// layout instead.
namespace wikicrawl {

inline constexpr std::size_t kMaxUrlBytes = 4096;

bool is_session_parameter(std::string_view name);
Url without_session(Url url);

/// Returns why following this link would be useless or endless, such as "a calendar link".
std::optional<std::string> find_trap(const Url& url);

/// Returns whether this redirect target looks like a login page.
bool is_login_url(const Url& url);

/// Returns whether its file extension shows that it is not a web page.
bool names_a_file(const Url& url);

}  // namespace wikicrawl
