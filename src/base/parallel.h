#pragma once

#include <cstddef>
#include <functional>

namespace wikicrawl {

unsigned core_count();
/// Returns how many threads to start for work that one reader or one writer has to keep up with.
unsigned worker_count();

/// Calls `work` with 0 to `count` - 1, in no order. Rethrows the first exception.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work,
                 unsigned threads = worker_count());

}  // namespace wikicrawl
