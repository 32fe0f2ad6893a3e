#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "wikicrawl/observer.h"

namespace wikicrawl::python {

/// One call of the library, on a thread that never touches the interpreter. Python takes its events one by
/// one, so callbacks, warnings and Ctrl-C all happen on the caller's thread.
class Job {
 public:
  struct Event {
    const char* kind;  ///< "progress", "warning", "incomplete" or "lines"; at the end "result" or "error".
    std::string data;  ///< A warning's text, or else JSON.
  };
  /// Passes on lines of JSON. It waits while Python is behind, which bounds the memory.
  using Send = std::function<void(std::string_view lines)>;
  /// Makes the call, and returns its result as JSON.
  using Work = std::function<std::string(const Observer& observer, const Send& send)>;

  explicit Job(Work work);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Returns the next event, or nothing after a short wait.
  std::optional<Event> next();
  /// Asks the call to stop, and drops the lines that it still sends. Its last event follows.
  void stop();

 private:
  void run(const Work& work);
  void push(Event event, bool is_last = false);
  void send(std::string_view lines);
  [[nodiscard]] bool is_progress_due() const;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Event> events_;
  std::size_t waiting_bytes_ = 0;
  std::optional<Progress> progress_;  ///< The latest that Python has not had.
  std::chrono::steady_clock::time_point next_progress_;
  bool has_ended_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::jthread thread_;  // Last, so it is joined before the other members are destroyed.
};

}  // namespace wikicrawl::python
