#pragma once

#include <functional>

#include "store/store.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// Gets one or more whole lines, without the last one's end.
using WriteLines = std::function<void(std::string_view lines)>;

/// Writes the pages, and returns their number. All formats but JSON leave out duplicates.
std::uint64_t export_pages(const Snapshot& snapshot, const PageOptions& options, const WriteLines& write);

/// Writes the chunks as JSON, and returns their number.
std::uint64_t export_chunks(const Snapshot& snapshot, const ChunkOptions& options, const WriteLines& write);

}  // namespace wikicrawl
