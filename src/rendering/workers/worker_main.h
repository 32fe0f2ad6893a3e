#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::workers {

/// A worker is started with this argument.
inline constexpr std::string_view kWorkerArgument = "--render-worker";

/// Renders the pages that come over standard input, and ends the process when that closes.
[[noreturn]] void run_worker();

/// Runs the worker and never returns, if this process was started as one. A program that is linked with the
/// core, and not with the shared library, calls this first.
void run_if_worker(int argc, char** argv);
/// The path of a program that calls run_if_worker(). If it is empty, wikicrawl-worker starts the workers.
std::string& worker_program();

}  // namespace wikicrawl::workers
