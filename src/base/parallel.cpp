#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "base/log.h"

namespace wikicrawl {

std::thread::id& client_thread() {
  thread_local std::thread::id id = std::this_thread::get_id();
  return id;
}

unsigned core_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? static_cast<unsigned>(CPU_COUNT(&allowed))
             : std::max(std::thread::hardware_concurrency(), 1U);
}

unsigned worker_count() {
  constexpr unsigned kMost = 8;
  return std::min(core_count(), kMost);
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work, unsigned threads) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
    helpers.push_back(std::async(std::launch::async, log::with_same_warnings(take_turns)));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace wikicrawl
