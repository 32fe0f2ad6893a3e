#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

/// Checks the whole file, and adds its values for `command` where `arguments` has none.
void apply_config_file(const std::string& path, const Command& command, Arguments& arguments);

}  // namespace wikicrawl::cli
