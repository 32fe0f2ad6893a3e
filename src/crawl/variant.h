#pragma once

#include "model/crawl_record.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// Sets the language variant to crawl in: that of --variant, of a start URL's ?variant=, or of the store.
/// Throws a usage Error if they disagree, as a corpus is in one variant.
void choose_variant(CrawlRecord& crawl, const CrawlOptions& options);

}  // namespace wikicrawl
