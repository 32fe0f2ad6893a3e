#pragma once

#include <string>

#include "model/counters.h"
#include "model/crawl_record.h"

namespace wikicrawl {

// What a user should know before a crawl takes far longer than it has to.

/// For a long queue of pages that the API could give in batches; else empty.
std::string advice_on_long_queue(const CrawlRecord& crawl, const Counters& counters);

/// For a refresh that has queued `pages` only to see whether they have changed. `wiki` may be null.
std::string warning_of_full_refresh(const CrawlSettings& settings, const Wiki* wiki, std::uint64_t pages,
                                    Seconds interval);

}  // namespace wikicrawl
