#pragma once

#include "corpus/status.h"
#include "exporting/pages/corpus_pages.h"

namespace wikicrawl {

/// Writes shards of JSON lines in gzip, and a dataset card. A shard ends with the page that takes it to
/// `shard_bytes` before compression. Returns the number of pages.
std::uint64_t export_dataset(const Snapshot& snapshot, const Status& status, const CorpusOptions& options,
                             std::uint64_t shard_bytes, const std::string& path);

}  // namespace wikicrawl
