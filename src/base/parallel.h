#pragma once

#include <cstddef>
#include <functional>
#include <thread>

namespace wikicrawl {

/// The thread that this one works for, and that waits for it. By default it is this thread itself.
std::thread::id& client_thread();

unsigned core_count();
/// Returns how many threads to start for work that one reader or one writer has to keep up with.
unsigned worker_count();

/// Calls `work` with 0 to `count` - 1, in no order. Rethrows the first exception.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work,
                 unsigned threads = worker_count());

}  // namespace wikicrawl
