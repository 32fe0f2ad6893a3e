#pragma once

#include <string>

#include "cli/command.h"

namespace wikicrawl::cli {

/// Adds the file's values for `command` where `arguments` has none. Keys at the top hold for every
/// command that has such a flag, and keys under [command] for that one. The whole file is checked.
void apply_config_file(const std::string& path, const Command& command, Arguments& arguments);

struct OutputTable {
  std::string origin;  ///< "FILE:LINE"
  Arguments arguments;
};

/// Each [[output]] of the file, with `file`, `kind` and the flags of `words` that it gives itself.
std::vector<OutputTable> read_output_tables(const std::string& path);

}  // namespace wikicrawl::cli
