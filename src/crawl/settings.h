#pragma once

#include <string>

#include "store/records.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// The crawl that `options` make of the remembered one, which is empty for a new store.
/// Throws a usage Error for settings that are wrong or impolite, and for another site's URL.
CrawlRecord plan_crawl(CrawlRecord remembered, const CrawlOptions& options);

/// Unchecked.
CrawlSettings with_options(CrawlSettings settings, const CrawlOptions& options);

std::string user_agent(const CrawlSettings& settings);

}  // namespace wikicrawl
