#pragma once

#include <string>

#include "base/json_writer.h"
#include "corpus/status.h"

namespace wikicrawl {

/// Where a corpus's pages are from.
struct CorpusOrigin {
  Strings sites;
  Strings licences;
  std::optional<std::int64_t> first_fetched_at;
  std::optional<std::int64_t> last_fetched_at;
  std::uint64_t pages = 0;
  std::uint64_t pages_without_entry = 0;
};

CorpusOrigin read_origin(const Snapshot& snapshot, const Status& status);

/// Returns the provenance of a published file: its source, its licence, when it was fetched, and whether the
/// corpus was complete.
Json corpus_manifest(const Snapshot& snapshot, const Status& status);

/// Adds the file's name, size and SHA-256. A folder gets its name, and those of its `files`.
void describe_file(const std::string& path, Json& manifest);

}  // namespace wikicrawl
