#pragma once

#include "model/sources.h"

namespace wikicrawl {

/// A sentence on why a run failed, with the next step if there is one.
std::string describe_failure(SourceKind kind, const ListingRun& run, bool has_api);

}  // namespace wikicrawl
