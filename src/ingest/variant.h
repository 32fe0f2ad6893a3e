#pragma once

#include <string>

#include "model/crawl_record.h"

namespace wikicrawl {

/// Returns a --variant as it is stored. Throws a usage Error if it is no language code.
std::string variant_code(const std::string& given);

/// Throws a usage Error if the store already holds its pages in another one, as a corpus is in one variant.
void set_variant(CrawlRecord& crawl, const std::string& given, const std::string& store);

}  // namespace wikicrawl
