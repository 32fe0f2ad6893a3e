#pragma once

#include "options/output_types.h"

namespace wikicrawl {

/// Reads an output's options. Unless they give a format, the name of its file picks one. Throws a usage Error
/// if that is the name of a format which the output cannot write.
OutputKind read_output_kind(const OutputType& type, Arguments arguments, std::string_view file);

}  // namespace wikicrawl
