#pragma once

#include <string>

#include "model/counters.h"
#include "model/sources.h"

namespace wikicrawl {

/// Returns which file or part of an import is known to be lacking, and what to do; else an empty string.
std::string import_gap(const Sources& sources);

/// Describes a whole dump that has yet to remove the pages that it lacks, or returns an empty string.
std::string unfinished_dump(const Counters& counters);

}  // namespace wikicrawl
