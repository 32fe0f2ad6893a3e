#pragma once

#include "cli/command.h"

namespace wikicrawl::cli {

struct CommandLine {
  const Command* command = nullptr;  ///< Defaults to `crawl`.
  bool names_command = false;
  bool wants_help = false;
  bool wants_version = false;
  Arguments arguments;
};

/// Parses the arguments after the program's name. Throws a usage Error that suggests the nearest valid word.
CommandLine parse_command_line(Strings words);

}  // namespace wikicrawl::cli
