#include "support/fake_clock.h"

#include <future>

#include "base/error.h"

namespace wikicrawl::testing {

void FakeClock::sleep_until(Instant moment) {
  if (elapsed() > std::chrono::days(90)) fail("the crawl does not end");
  const int self = running_;
  sleepers_.emplace(moment, self);
  wake_next();
  wait_for_turn(self);
}

void FakeClock::run_together(int count, const std::function<void(int)>& process) {
  for (int number = 1; number < count; ++number) sleepers_.emplace(now_, number);
  std::vector<std::future<void>> results;
  for (int number = 0; number < count; ++number) {
    results.push_back(std::async(std::launch::async, [&, number] {
      wait_for_turn(number);
      std::packaged_task<void(int)> task(process);
      task(number);
      wake_next();
      task.get_future().get();
    }));
  }
  for (const auto& result : results) result.wait();
  running_ = 0;
  for (auto& result : results) result.get();
}

void FakeClock::wake_next() {
  if (sleepers_.empty()) return;
  const std::scoped_lock lock(mutex_);
  const auto [moment, process] = sleepers_.extract(sleepers_.begin()).value();
  now_ = std::max(now_, moment);
  if (std::exchange(running_, process) != process) turn_changed_.notify_all();
}

void FakeClock::wait_for_turn(int process) {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return running_ == process; });
}

}  // namespace wikicrawl::testing
