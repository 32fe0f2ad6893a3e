#include "fleet/worker.h"

#include <unistd.h>

#include <random>
#include <thread>

#include "fleet/lease_coordinator.h"

namespace wikicrawl {
namespace {

constexpr Seconds kHeartbeat{1};
constexpr Seconds kFirstPause{0.25};
constexpr Seconds kLongestPause{30};

std::string new_worker_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}:{}:{:04x}", host.data(), getpid(), std::random_device()() & 0xFFFFU);
}

}  // namespace

CrawlResult crawl_as_worker(CrawlRun& run) {
  LeaseCoordinator coordinator(
      run.clock(), run.store(),
      {new_worker_name(), Seconds(run.options().lease), kHeartbeat, run.options().refresh});
  for (Seconds pause = kFirstPause;;) {
    const Instant began = run.clock().now();
    try {
      return run.crawl(coordinator);
    } catch (const LeaseLost& lost) {
      log::warn("{}; joining again", lost.what());
    } catch (const StoreUnavailable& lost) {
      if (coordinator.last_renewal() >= began) pause = kFirstPause;
      log::warn("{}; fetching nothing, and trying again in {}", lost.cause(), format_duration(pause));
      for (const Instant until = run.clock().now() + pause; run.clock().now() < until && !run.is_stopped();)
        std::this_thread::sleep_for(Seconds(0.05));
      pause = std::min(pause * 2, kLongestPause);
      if (run.is_stopped()) return {CrawlResult::End::Stopped, "", run.progress()};
      if (run.is_out_of_time()) throw;
    }
  }
}

}  // namespace wikicrawl
