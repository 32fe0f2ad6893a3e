#pragma once

#include <optional>

#include "cli/command.h"

namespace wikicrawl::cli {

std::vector<Option> download_options();

/// The local files for `import`: its operands, with each URL downloaded, and the parts of --dump-of. Nothing
/// after a stop.
std::optional<Strings> files_to_import(const Arguments& arguments);

/// With --dump-of, removes the dumps that the imported one replaces.
void remove_superseded_downloads(const Arguments& arguments, const Strings& imported);

}  // namespace wikicrawl::cli
