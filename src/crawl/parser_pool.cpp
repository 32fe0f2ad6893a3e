#include "crawl/parser_pool.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/log.h"
#include "base/parallel.h"

namespace wikicrawl {
namespace {

class ThreadPool final : public ParserPool {
 public:
  explicit ThreadPool(std::function<void()> on_result) : on_result_(std::move(on_result)) {
    for (unsigned i = 0; i < worker_count(); ++i) {
      threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }

  void submit(RequestId id, std::function<ClassifiedResponse()> read) override {
    {
      const std::scoped_lock lock(mutex_);
      tasks_.emplace_back(id, log::with_same_warnings(std::move(read)));
    }
    has_tasks_.notify_one();
  }

  std::vector<Result> collect() override {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return std::exchange(results_, {});
  }

 private:
  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_tasks_.wait(lock, stop, [this] { return !tasks_.empty(); }) && !stop.stop_requested()) {
      const auto [id, read] = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      try {
        Result result{id, read()};
        lock.lock();
        results_.push_back(std::move(result));
      } catch (...) {
        if (!lock) lock.lock();
        failure_ = std::current_exception();
      }
      lock.unlock();
      on_result_();
      lock.lock();
    }
  }

  std::function<void()> on_result_;
  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::deque<std::pair<RequestId, std::function<ClassifiedResponse()>>> tasks_;
  std::vector<Result> results_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so they are joined before other members die.
};

}  // namespace

std::unique_ptr<ParserPool> make_parser_pool(std::function<void()> on_result) {
  return std::make_unique<ThreadPool>(std::move(on_result));
}

}  // namespace wikicrawl
