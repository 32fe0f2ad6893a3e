#pragma once

#include "library/call.h"
#include "wikicrawl/import.h"

namespace wikicrawl {

/// Does the work of render(), but leaves the result's status and warnings empty.
RenderResult run_rendering(const std::string& location, const Call& call);

}  // namespace wikicrawl
