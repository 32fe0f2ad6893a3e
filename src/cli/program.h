#pragma once

#include "base/strings.h"

namespace wikicrawl::cli {

/// Runs the words after the program's name, reports any error, and returns the exit code.
int run_program(const Strings& words);

}  // namespace wikicrawl::cli
