#pragma once

#include "library/call.h"
#include "wikicrawl/import.h"

namespace wikicrawl {

/// Returns the local files of an import: its own, with each URL downloaded, or the parts of `dump_of`. Throws
/// DownloadStopped if the observer stops it.
Strings files_to_import(const ImportOptions& options, const Call& call);

/// Removes the downloaded dumps that the imported one replaces.
void remove_superseded_downloads(const ImportOptions& options, const Strings& imported);

}  // namespace wikicrawl
