#pragma once

#include "base/files.h"
#include "store/store.h"

namespace wikicrawl {

/// Writes WARC 1.1, and returns the number of pages. It has a warcinfo record, then each page's stored
/// response. With `compressed`, each record is a gzip member.
std::uint64_t export_warc(const Snapshot& snapshot, bool compressed, Output& output);

}  // namespace wikicrawl
