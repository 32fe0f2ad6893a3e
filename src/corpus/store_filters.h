#pragma once

#include "base/json_writer.h"
#include "extract/language_choice.h"
#include "model/crawl_record.h"

namespace wikicrawl {

// A store's own filters decide which of the wiki's pages it has, so every output names them.

/// As flags, such as "--only-lang en"; empty if the store has none.
std::string describe_filters(const CrawlSettings& settings);
Json filters_json(const CrawlSettings& settings);

/// Throws a usage Error if --only-lang has kept most pages of this language out of the store.
void require_language_in_store(const CrawlSettings& settings, std::string_view language);

}  // namespace wikicrawl
