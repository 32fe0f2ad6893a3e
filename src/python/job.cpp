#include "python/job.h"

#include <array>
#include <csignal>

#include "base/error.h"
#include "base/json_writer.h"
#include "base/parallel.h"
#include "base/strings.h"

namespace wikicrawl::python {
namespace {

constexpr std::chrono::milliseconds kProgressPause(100);
constexpr std::size_t kMostWaitingBytes = 8 << 20;

std::string progress_json(const Progress& progress) {
  constexpr std::array kStages{"crawling", "downloading", "importing", "rendering", "extracting", "indexing",
                               "sending",  "checking",    "repairing", "copying",   "reading"};
  return Json::object()
      .set("stage", kStages.at(static_cast<std::size_t>(progress.stage)))
      .set("done", progress.done)
      .set("total", progress.total)
      .set("text", progress.text)
      .compact();
}

std::string error_json(const Error& error) {
  constexpr std::array kKinds{"failure",     "usage", "bad input", "over limit", "damaged",
                              "unavailable", "newer", "not found", "stopped"};
  const std::string keyword = error.option() == "from" ? "from_" : replace_all(error.option(), "-", "_");
  return Json::object()
      .set("kind", kKinds.at(static_cast<std::size_t>(error.kind())))
      .set("message", error.message(keyword))
      .set("option", Json::or_null(keyword))
      .set("advice", error.advice())
      .compact();
}

/// Keeps signals from this thread and those that it starts, as Python's handlers interrupt system calls.
void block_signals() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int fault : {SIGBUS, SIGFPE, SIGILL, SIGSEGV}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

}  // namespace

Job::Job(Work work)
    : thread_([this, client = client_thread(), work = std::move(work)] {
        client_thread() = client;
        block_signals();
        run(work);
      }) {}

Job::~Job() { stop(); }

void Job::run(const Work& work) {
  const Observer observer{.progress =
                              [this](const Progress& progress) {
                                const std::scoped_lock lock(mutex_);
                                progress_ = progress;
                                if (is_progress_due()) changed_.notify_all();
                              },
                          .warning = [this](const std::string& text) { push({"warning", text}); },
                          .should_stop = [this] { return is_stopping_.load(); },
                          .incomplete = [this](const std::string& text) { push({"incomplete", text}); }};
  try {
    push({"result", work(observer, [this](std::string_view lines) { send(lines); })}, true);
  } catch (const Error& error) {
    push({"error", error_json(error)}, true);
  } catch (const std::exception& error) {
    push({"error", error_json(Error(error.what()))}, true);
  }
}

void Job::push(Event event, bool is_last) {
  const std::scoped_lock lock(mutex_);
  waiting_bytes_ += event.data.size();
  events_.push_back(std::move(event));
  has_ended_ = is_last;
  changed_.notify_all();
}

void Job::send(std::string_view lines) {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_stopping_ || waiting_bytes_ < kMostWaitingBytes; });
  }
  if (is_stopping_) fail_stopped();
  if (!lines.empty()) push({"lines", std::string(lines)});
}

bool Job::is_progress_due() const {
  return progress_ && (has_ended_ || std::chrono::steady_clock::now() >= next_progress_);
}

std::optional<Job::Event> Job::next() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kProgressPause, [&] { return !events_.empty() || is_progress_due(); });
  if (is_progress_due()) {
    next_progress_ = std::chrono::steady_clock::now() + kProgressPause;
    return Event{"progress", progress_json(*std::exchange(progress_, std::nullopt))};
  }
  if (events_.empty()) return std::nullopt;
  Event event = std::move(events_.front());
  events_.pop_front();
  waiting_bytes_ -= event.data.size();
  changed_.notify_all();
  return event;
}

void Job::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
}

}  // namespace wikicrawl::python
