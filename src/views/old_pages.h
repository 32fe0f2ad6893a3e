#pragma once

#include "ingest/page_pipeline.h"
#include "rendering/stored_pages.h"

namespace wikicrawl {

/// Gives blocks to the pages that an older release has stored without them, by extracting their originals
/// again.
class OldPages {
 public:
  explicit OldPages(const Snapshot& snapshot);

  /// Returns the page with its blocks, or nothing, and a warning, if its original cannot be read. Safe on any
  /// thread, while nothing else reads the snapshot. Throws FatalError if the store or a worker fails.
  [[nodiscard]] std::optional<Article> extract(const PageHead& head, std::string_view packed_original) const;

 private:
  const CrawlRecord crawl_;
  SharedSnapshot shared_;
  const PagePipeline pipeline_;
};

}  // namespace wikicrawl
