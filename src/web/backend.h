#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "base/clock.h"
#include "web/message.h"
#include "web/subject.h"
#include "wikicrawl/corpus.h"

namespace wikicrawl::web {

/// Holds what the routes share. Safe on any thread.
class Backend {
 public:
  struct Sample {
    double time = 0;
    std::uint64_t requests = 0;
    std::uint64_t errors = 0;
    double interval = 0;
    std::uint64_t pages = 0;  ///< Stored or, while they are rendered, rendered.
    std::string work;
    std::uint64_t work_done = 0;
  };

  explicit Backend(Subject shown);

  bool has_store();
  /// Returns whether the store has been replaced. A new Backend must then take this one's place.
  bool has_replaced_store();
  /// Returns the corpus, once has_store() has returned true.
  [[nodiscard]] const Corpus& corpus() const { return *corpus_; }

  /// Updates the index on another thread, and waits briefly for it. Returns roughly how many pages are not
  /// indexed yet.
  std::uint64_t catch_up(Index index);

  /// Returns one sample a second, for the last ten minutes.
  [[nodiscard]] std::vector<Sample> samples() const;
  void note_search(Seconds latency);
  [[nodiscard]] Latencies search_latencies() const;

  const Subject subject;
  std::atomic<bool> is_closing = false;  ///< The server is about to end, with its command.
  std::mutex one_word_list;              ///< One at a time: each takes much memory and all cores.

 private:
  struct Update {
    std::atomic<std::uint64_t> left = 0;
    std::shared_future<void> done;
  };

  void take_samples(const std::stop_token& stop);

  std::mutex opening_;
  std::optional<Corpus> corpus_;
  mutable std::mutex mutex_;  ///< Guards the members below. Never held while taking a snapshot.
  std::deque<Sample> samples_;
  Latencies search_latencies_;
  std::stop_token stopping_;
  std::map<Index, Update> updates_;
  std::jthread sampler_;  // Last, as stopping it also stops the index updates.
};

}  // namespace wikicrawl::web
