#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/files.h"
#include "options/arguments.h"
#include "options/flag.h"

// Commands are data, from which the parser, the configuration file, --help and the man page all follow.
namespace wikicrawl::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitError = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitGivenUp = 3;
inline constexpr int kExitBlocked = 4;
inline constexpr int kExitNotPublished = 5;

struct Command {
  std::string name;  ///< Such as "status" or "export pages".
  std::string summary;
  Flag operand;  ///< Its name is empty if the command takes none.
  Flags flags;
  Strings examples;
  std::function<int(const Arguments& arguments)> run;  ///< Returns the exit code.
};

const std::vector<Command>& all_commands();
/// Returns the flags that every command takes.
const Flags& common_flags();

Flag output_flag();
Flag json_flag();
Flags operator+(Flags flags, const Flags& more);

std::string store_location(const Arguments& arguments);
std::string output_path(const Arguments& arguments);

/// Has `write` print to --output or to standard output. A file is no more open than the store.
void print(const Arguments& arguments, const std::function<void(Output&)>& write,
           bool store_may_be_damaged = false);

}  // namespace wikicrawl::cli
