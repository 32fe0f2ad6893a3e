#pragma once

#include "importing/batch_reader.h"
#include "importing/importer.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// Where in the store a file's pages go.
struct ImportTarget {
  std::string origin;
  std::optional<Wiki> wiki;  ///< Only for an XML dump, whose pages have titles but no URLs.
};

/// Decides by the file's header and first page, and adds the site and the options to `crawl`. Throws a usage
/// Error if the store is for other sites.
ImportTarget choose_target(CrawlRecord& crawl, const BatchReader& file, const ImportedPage& first,
                           const ImportJob& options);

}  // namespace wikicrawl
