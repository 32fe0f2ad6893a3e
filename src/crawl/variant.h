#pragma once

#include "crawl/request.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// The language variant to crawl in: that of --variant, of a start URL's ?variant=, or of the store. Throws a
/// usage Error if they disagree, as a corpus is in one variant.
std::string choose_variant(const CrawlRecord& remembered, const CrawlRequest& options);

}  // namespace wikicrawl
