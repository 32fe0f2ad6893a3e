#pragma once

#include <atomic>

namespace wikicrawl::cli {

/// After this call, the first SIGINT or SIGTERM only sets the flag, and a second one ends the process. A
/// closed log pipe does not end it.
const std::atomic<bool>& catch_stop_signals();

/// 130 or 143, once the flag is set.
int stop_exit_code();

}  // namespace wikicrawl::cli
