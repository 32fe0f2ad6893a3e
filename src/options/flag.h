#pragma once

#include <string>
#include <vector>

namespace wikicrawl {

/// Describes an option to the fronts, which make a flag, a key of the configuration and a web parameter of
/// it.
struct Flag {
  std::string name;
  std::string value_name;  ///< Such as "N"; empty for a switch.
  std::string help{};
  bool repeatable = false;
  bool is_path =
      false;  ///< A configuration file gives it relative to itself, and a web query may not give it.
};

using Flags = std::vector<Flag>;

}  // namespace wikicrawl
