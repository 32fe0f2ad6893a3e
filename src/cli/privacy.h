#pragma once

#include <string>

#include "cli/arguments.h"

namespace wikicrawl::cli {

/// Whether the command has a login, or its store was filled with one.
bool is_private(const Arguments& arguments);

/// Keeps every file that the process makes from now on as private as this store.
void protect_copies_of(const std::string& location);

/// Keeps what a command makes as private as its store and its login. With `may_be_damaged`, the store is not
/// opened.
void protect_outputs(const Arguments& arguments, bool may_be_damaged);

}  // namespace wikicrawl::cli
