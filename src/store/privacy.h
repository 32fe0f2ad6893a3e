#pragma once

#include <string>

#include "store/store.h"

namespace wikicrawl {

/// Narrows the files of a private store and its indexes. Warns of those that another user owns.
void make_files_private(const Store& store, const std::string& location);

/// Whether a crawl with a login has filled the store. It changes nothing, and does not migrate.
bool is_private_store(const std::string& location);

/// Keeps every file that the process makes from now on from being more open than the store's files.
void inherit_permissions(const std::string& location);

}  // namespace wikicrawl
