#pragma once

#include "options/option.h"
#include "wikicrawl/build.h"
#include "wikicrawl/crawl.h"
#include "wikicrawl/import.h"

namespace wikicrawl {

// The options of the calls that fill a store. The store, the start URLs and the files to import have no rows,
// as each front gives them in its own way.
const OptionTable<CrawlOptions>& crawl_options();
/// Returns those of a crawl, and those that only a refresh has.
const OptionTable<CrawlOptions>& refresh_options();
const OptionTable<ImportOptions>& import_options();
const OptionTable<BuildOptions>& build_options();

}  // namespace wikicrawl
