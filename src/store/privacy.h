#pragma once

#include <string>

#include "store/store.h"

namespace wikicrawl {

/// Narrows the files of a private store and its indexes. Warns of those that another user owns.
void make_files_private(const Store& store, const std::string& location);

// Both narrow the umask; see add_to_umask().

/// Keeps new files from being more open than the store's files. It does not open the store.
void inherit_permissions(const std::string& location);

/// Does the same, and keeps them private if the store is.
void keep_private(const std::string& location);

}  // namespace wikicrawl
