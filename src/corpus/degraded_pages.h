#pragma once

#include "corpus/status.h"

namespace wikicrawl {

/// Takes the counts from the status's counters, and the allowed share from `max_percent` or else from its
/// settings.
DegradedPages count_degraded_pages(const Snapshot& snapshot, const Status& status,
                                   std::optional<double> max_percent);

/// Says how many are degraded, why, and what to do.
std::string describe(const DegradedPages& pages);

}  // namespace wikicrawl
