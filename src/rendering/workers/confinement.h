#pragma once

namespace wikicrawl::workers {

/// The exit code of a worker whose page has taken too long.
inline constexpr int kExitOutOfTime = 3;

/// Leaves the process only its memory, the socket on its standard input, and its standard error. It also ends
/// once its parent has. Throws Error if the kernel cannot do that.
void confine_process();

/// Ends the confined process after that much more CPU time, unless this is called again.
void limit_cpu_time(int seconds);

}  // namespace wikicrawl::workers
