#pragma once

#include "crawl/crawl_state.h"

// Whether a crawl can get anywhere from its start URLs. Both return an empty string if it can.
namespace wikicrawl {

/// If robots.txt disallows all start URLs of the site with this queue.
std::string why_start_is_closed(const Snapshot& store, const CrawlState& state, QueueId site);

/// For a crawl that has run out of URLs: if every start URL led to a disallowed path or off the site.
/// Throws Error if they are all dead links.
std::string why_start_led_nowhere(const Snapshot& store, const CrawlState& state);

}  // namespace wikicrawl
