#pragma once

#include <functional>

#include "options/option.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// One kind of output. Each is a command, and a `kind` of a build's [[output]].
struct OutputType {
  std::string name;
  std::string summary;
  Strings examples;
  Flags flags;
  /// Returns its options with the values that a user gave. Throws a usage Error.
  std::function<OutputKind(const Arguments& arguments)> read;
  /// Returns the options that differ from their defaults. It leaves out paths, which depend on the working
  /// folder.
  std::function<Json(const OutputKind& kind)> changed;
};

/// Returns the kinds in the order of OutputKind's types.
const std::vector<OutputType>& output_types();
/// Returns the kind with this name. Throws a usage Error if there is none.
const OutputType& output_type_named(const std::string& kind);

}  // namespace wikicrawl
