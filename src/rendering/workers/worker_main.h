#pragma once

#include <string_view>

namespace wikicrawl::workers {

/// A worker is started with this argument.
inline constexpr std::string_view kWorkerArgument = "--render-worker";

/// Renders the pages that come over standard input, and ends the process when that closes.
[[noreturn]] void run_worker();

/// A program that is linked with the core, and not with the shared library, calls this first. It does not
/// return in a worker, which is then another process of that program.
void run_if_worker(int argc, char** argv);
/// Whether run_if_worker() has been called.
bool program_is_own_worker();

}  // namespace wikicrawl::workers
