#pragma once

#include <optional>

#include "ingest/page_pipeline.h"
#include "model/stored_page.h"

namespace wikicrawl {

/// Drops --only-lang, as a page that is in the corpus stays in it, whatever the filter has since become.
inline CrawlSettings for_stored_pages(CrawlSettings settings) {
  settings.only_lang.clear();
  return settings;
}

/// Sends a stored page through the pipeline again. The result keeps the identity of `old`, if that has a URL,
/// and has no original. Throws Error if the original is damaged.
Ingested process_original(Original original, const PageHead& old, const PagePipeline& pipeline,
                          const Wikis& wikis);

}  // namespace wikicrawl
