#pragma once

#include "model/wiki.h"

// DokuWiki's URLs: doku.php?id=a:b, doku.php/a:b or /a:b. The last two may have / for :, and titles keep the
// wiki's own spelling, as that is what its robots.txt names.
namespace wikicrawl::dokuwiki {

inline constexpr std::string_view kScript = "doku.php";

/// `example` is the wiki's own link to any page or view, and `folder` the path that it is installed at.
std::optional<WikiLayout> layout_from_example(const Url& example, const std::string& folder);
std::optional<WikiLayout> guess_layout(const Url& url);

/// Media, feeds and the like have an address too, in another view than Page.
std::optional<PageAddress> address_of(const WikiLayout& layout, const Url& url);
std::string url_of(const WikiLayout& layout, std::string_view id);
/// Of one of the wiki's scripts, such as "feed.php?num=5".
std::string url_of_script(const WikiLayout& layout, std::string_view target);

/// As near to the wiki's own cleaning as its unknown settings allow.
std::string clean_id(std::string_view typed);
bool is_same_id(std::string_view asked, std::string_view given);

}  // namespace wikicrawl::dokuwiki
