#pragma once

#include "base/files.h"
#include "store/store.h"

namespace wikicrawl {

enum class GraphFormat : std::uint8_t { Tsv, GraphMl, Dot, Json };
inline Strings graph_format_names() { return {"tsv", "graphml", "dot", "json"}; }

/// Writes in URL order, in bounded memory. Returns the number of edges.
std::uint64_t export_graph(const Snapshot& snapshot, GraphFormat format, bool by_host, Output& output);

}  // namespace wikicrawl
