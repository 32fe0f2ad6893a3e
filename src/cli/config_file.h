#pragma once

#include <string>

#include "cli/command.h"

namespace wikicrawl::cli {

/// Adds the file's values for `command` where `arguments` has none. Top-level keys apply to every command
/// that has such a flag, and keys under [command] to that command only. The whole file is validated.
void apply_config_file(const std::string& path, const Command& command, Arguments& arguments);

struct OutputTable {
  std::string origin;  ///< "FILE:LINE"
  Arguments arguments;
};

/// Each [[output]] of the file, with its own `file`, `kind` and `words` flags.
std::vector<OutputTable> read_output_tables(const std::string& path);

}  // namespace wikicrawl::cli
