#pragma once

#include <optional>

#include "ingest/page_pipeline.h"
#include "model/stored_page.h"

namespace wikicrawl {

/// Sends a stored page through the pipeline again. The result keeps the identity of `old`, if that has a URL,
/// and has no original. Throws Error if the original is damaged.
Ingested process_original(Original original, const PageHead& old, const PagePipeline& pipeline,
                          const Wikis& wikis);

}  // namespace wikicrawl
