#pragma once

#include "base/files.h"
#include "store/store.h"

namespace wikicrawl {

/// WARC 1.1: a warcinfo record, then each page's stored response. With `compressed`, each record is a gzip
/// member.
void export_warc(const Snapshot& snapshot, bool compressed, Output& output);

}  // namespace wikicrawl
