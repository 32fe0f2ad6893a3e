#pragma once

#include "corpus/status.h"
#include "wikicrawl/activity.h"

namespace wikicrawl {

/// Works out from a store's records what is being done to it.
Work work_in(const Snapshot& snapshot, const Status& status);

}  // namespace wikicrawl
