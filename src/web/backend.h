#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "search/derived_index.h"
#include "web/message.h"

namespace wikicrawl::web {

/// What the routes share. Safe on any thread. A thread holds one snapshot at a time.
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

  Backend(std::string location, ReadWordChoice read_flags);

  bool has_store();
  /// If so, a new Backend must take its place.
  bool has_replaced_store();
  /// Valid only after has_store() has returned true.
  [[nodiscard]] const Store& store() const { return *store_; }
  /// It changes when any page or link does.
  [[nodiscard]] std::string version() const;

  /// Updates the index on another thread, and waits briefly for it. Returns roughly how many pages are not
  /// indexed yet.
  std::uint64_t catch_up(const DerivedIndex::Kind& kind);

  /// One a second, for the last ten minutes.
  [[nodiscard]] std::vector<Sample> samples() const;
  void note_search(Seconds latency);
  [[nodiscard]] Latencies search_latencies() const;

  const ReadWordChoice read_word_choice;
  std::atomic<bool> is_closing = false;  ///< The server is about to end, with its command.
  std::mutex one_word_list;              ///< One at a time: each takes much memory and all cores.

 private:
  struct Update {
    std::atomic<std::uint64_t> left = 0;
    std::shared_future<void> done;
  };

  void take_samples(const std::stop_token& stop);

  std::string location_;
  std::mutex opening_;
  std::unique_ptr<Store> store_;
  mutable std::mutex mutex_;  ///< Guards the members below. Never held while taking a snapshot.
  std::deque<Sample> samples_;
  Latencies search_latencies_;
  std::stop_token stopping_;
  std::map<const DerivedIndex::Kind*, Update> updates_;
  std::jthread sampler_;  // Last, as stopping it also stops the index updates.
};

}  // namespace wikicrawl::web
