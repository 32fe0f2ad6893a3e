#pragma once

#include <string>

#include "cli/command.h"

namespace wikicrawl::cli {

/// Returns the commands, the crawl's flags and the exit codes.
std::string general_help();
std::string command_help(const Command& command);
/// Returns the help of all commands, in roff.
std::string man_page();

}  // namespace wikicrawl::cli
