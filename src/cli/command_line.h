#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

struct CommandLine {
  const Command* command = nullptr;  ///< The crawl, if none is named.
  bool names_command = false;
  bool wants_help = false;
  bool wants_version = false;
  Arguments arguments;
};

/// Reads the words after the program's name. Throws a usage Error that suggests the nearest right word.
CommandLine parse_command_line(Strings words);

}  // namespace wikicrawl::cli
