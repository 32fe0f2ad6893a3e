#pragma once

#include "base/files.h"
#include "store/store.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// Writes in URL order, in bounded memory. Returns the number of edges.
std::uint64_t export_graph(const Snapshot& snapshot, GraphOptions::Format format, bool by_host,
                           Output& output);

}  // namespace wikicrawl
