#pragma once

#include <string>

#include "cli/command.h"

namespace wikicrawl::cli {

/// Returns one screen: the common commands, and the names of the others.
std::string general_help();
/// Returns every command, flag and exit code.
std::string full_help();
/// Returns the same as a page of the manual. A flag that several commands take is explained once.
std::string markdown_help();
std::string command_help(const Command& command);
/// Returns the help of all commands, in roff.
std::string man_page();

}  // namespace wikicrawl::cli
