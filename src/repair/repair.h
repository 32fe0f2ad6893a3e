#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/strings.h"
#include "wikicrawl/store.h"

namespace wikicrawl {

/// Builds a new store from every readable record of a damaged one, and checks it. It then takes the damaged
/// one's place, unless `target` names another. A sound store is left as it is.
RepairReport rebuild_store(const std::string& location, const std::string& target,
                           const std::function<void(const char* stage, std::uint64_t done)>& on_progress);

}  // namespace wikicrawl
