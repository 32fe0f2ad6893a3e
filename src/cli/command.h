#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/arguments.h"

// Commands are data, from which the parser, the configuration file, --help and the man page all follow.
namespace wikicrawl::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitError = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitGivenUp = 3;
inline constexpr int kExitBlocked = 4;
inline constexpr int kExitNotPublished = 5;

struct Option {
  std::string name;
  /// Such as "N"; empty for a switch. FILE and DIR are paths, which a configuration file gives relative to
  /// itself.
  std::string value_name;
  std::string help;
  bool repeatable = false;

  [[nodiscard]] bool is_path() const {
    return value_name == "FILE" || value_name == "DIR" || value_name == "STORE";
  }
};

struct Command {
  std::string name;  ///< Such as "status" or "export pages".
  std::string summary;
  Option operand;  ///< Its name is empty if the command takes none.
  std::vector<Option> options;
  Strings examples;
  int (*run)(const Arguments& arguments);
  bool takes_damaged_store = false;  ///< Nothing may open its store before it runs.
};

const std::vector<Command>& all_commands();
/// Those that every command takes.
const std::vector<Option>& common_options();

Option output_option();
/// The flags, and --output after them.
std::vector<Option> with_output(std::vector<Option> flags);
Option json_option();
Option max_degraded_option();
Option outside_option();
Option site_option();
std::string store_location(const Arguments& arguments);
std::string output_path(const Arguments& arguments);

}  // namespace wikicrawl::cli
