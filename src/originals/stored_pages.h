#pragma once

#include <mutex>

#include "extract/wikitext/reader.h"
#include "store/store.h"

namespace wikicrawl {

/// The snapshot that all threads of a batch read.
struct SharedSnapshot {
  std::mutex mutex;
  std::shared_ptr<const Snapshot> snapshot;
};

/// Whether a dump of the whole wiki, with its templates, is imported to its end, or the API has given them
/// all.
bool has_all_templates(const CrawlSettings& settings, const Counters& counters, const std::string& origin);

/// The wiki's stored pages, as its templates see them. `store` must outlive the result.
RenderSource render_source_in(SharedSnapshot& store, const Wiki& wiki);

}  // namespace wikicrawl
