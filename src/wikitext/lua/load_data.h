#pragma once

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {

/// Returns the outcome of a data module, which runs unless it is cached. Null if the sandbox is aborted.
const LoadedData* load_data(Sandbox& sandbox, const std::string& name);

}  // namespace wikicrawl::wikitext
