#include "cli/stop_signals.h"

#include <unistd.h>

#include <csignal>
#include <ctime>

namespace wikicrawl::cli {
namespace {

std::atomic<bool> stop_requested;
std::atomic<int> stop_signal;
std::atomic<long> first_signal_ms;

extern "C" void on_stop_signal(int number) {
  // timeout(1) and systemd signal both the process and its group. Do not count that as a second signal.
  constexpr long kEchoMs = 250;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const long now_ms = (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
  if (!stop_requested) {
    stop_signal = number;
    first_signal_ms = now_ms;
    stop_requested = true;
  } else if (now_ms - first_signal_ms > kEchoMs) {
    _exit(stop_exit_code());
  }
}

}  // namespace

const std::atomic<bool>& catch_stop_signals() {
  std::signal(SIGINT, on_stop_signal);
  std::signal(SIGTERM, on_stop_signal);
  std::signal(SIGPIPE, SIG_IGN);
  return stop_requested;
}

int stop_exit_code() { return 128 + stop_signal; }

}  // namespace wikicrawl::cli
