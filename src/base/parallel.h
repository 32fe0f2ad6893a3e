#pragma once

#include <cstddef>
#include <functional>

namespace wikicrawl {

/// How many threads to start for CPU-bound work.
unsigned worker_count();

/// Calls `work` with 0 to `count` - 1, on all cores and in no order. Rethrows the first exception.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace wikicrawl
