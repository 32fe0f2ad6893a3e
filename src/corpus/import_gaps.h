#pragma once

#include <string>

#include "model/sources.h"

namespace wikicrawl {

/// Which file or part of an import is known to be lacking, and what to do; else an empty string.
std::string import_gap(const Sources& sources);

}  // namespace wikicrawl
