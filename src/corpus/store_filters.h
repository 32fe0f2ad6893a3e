#pragma once

#include "extract/language_choice.h"
#include "model/crawl_record.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// Returns the store's own filters, which every output names.
std::vector<StoreFilter> filters_of(const CrawlSettings& settings);

/// Throws a usage Error if --only-lang has kept most pages of this language out of the store.
void require_language_in_store(const CrawlSettings& settings, std::string_view language);

}  // namespace wikicrawl
