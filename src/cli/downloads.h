#pragma once

#include <optional>

#include "cli/command.h"

namespace wikicrawl::cli {

std::vector<Option> download_options();

/// The local files for `import`: its operands, with each URL downloaded, and the parts of --dump-of. Nothing
/// after a stop.
std::optional<Strings> files_to_import(const Arguments& arguments);

}  // namespace wikicrawl::cli
