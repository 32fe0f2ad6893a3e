#pragma once

#include <string>

#include "importing/importer.h"

namespace wikicrawl {

// Wikis of one farm load modules such as Dev:Arguments from a wiki that serves as their library.

/// Removes the dumps of such libraries from `files`, and returns them. It leaves them where they are all that
/// the files and the store hold, as the library is then the wiki that the user wants.
Strings take_library_dumps(Strings& files, const ImportJob& options);

/// Stores the dump's modules for the store's own wikis to load. Returns their number. Throws BadInputFile.
std::uint64_t import_library(const std::string& path, const ImportJob& options);

}  // namespace wikicrawl
