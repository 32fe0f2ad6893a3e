#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wikicrawl {

/// Describes an option to the fronts, which make a flag, a key of the configuration, a web parameter and a
/// Python keyword of it.
struct Flag {
  /// What a value may be besides a text.
  enum class Number : std::uint8_t { None, Whole, Real };

  std::string name;
  std::string value_name;  ///< Such as "N"; empty for a switch.
  std::string help{};
  bool repeatable = false;
  /// A configuration file gives a path relative to itself, and a web query may not give one.
  bool is_path = false;
  Number number = Number::None;
  std::vector<std::string> choices{};  ///< Empty if any value may be given.
};

using Flags = std::vector<Flag>;

}  // namespace wikicrawl
