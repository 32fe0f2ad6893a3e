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

/// Returns whether a dump of the whole wiki, with its templates, is imported to its end, or the API has given
/// them all.
bool has_all_templates(const CrawlSettings& settings, const Counters& counters, const std::string& origin);

/// Returns what the wiki's stored pages are rendered with. `store` must outlive it.
RenderSource stored_render_source(SharedSnapshot& store, const Wiki& wiki, std::function<bool()> is_stopped);

/// Makes a reader that renders in a worker, with the wiki's stored templates. `store` must outlive it.
std::unique_ptr<WikitextReader> make_stored_reader(SharedSnapshot& store, const Wiki& wiki,
                                                   std::function<bool()> is_stopped = {});

}  // namespace wikicrawl
