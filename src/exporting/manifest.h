#pragma once

#include <string>

#include "base/json_writer.h"
#include "corpus/status.h"

namespace wikicrawl {

/// The provenance of a published file: its source, its licence, when it was fetched, and whether the corpus
/// was complete.
Json corpus_manifest(const Snapshot& snapshot, const Status& status);

/// Adds the file's name, size and SHA-256.
void describe_file(const std::string& path, Json& manifest);

}  // namespace wikicrawl
