#pragma once

#include "base/files.h"
#include "exporting/pages/corpus_pages.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// Writes the pages, and returns their number. All formats but JSON leave out duplicates.
std::uint64_t export_pages(const Snapshot& snapshot, PageOptions::Format format, CorpusOptions options,
                           Output& output);

}  // namespace wikicrawl
