#pragma once

#include <string>

#include "cli/command.h"

namespace wikicrawl::cli {

/// The commands, the crawl's flags and the exit codes.
std::string general_help();
std::string command_help(const Command& command);
/// The help of all commands, in roff.
std::string man_page();

}  // namespace wikicrawl::cli
