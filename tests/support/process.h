#pragma once

#include <map>

#include "crawl/parser_pool.h"
#include "http/fetcher.h"

namespace wikicrawl::testing {

/// One simulated crawler process: its open requests, and a parser that needs no thread.
class Process final : public Fetcher, public ParserPool {
 public:
  struct Delivery {
    Instant arrives;
    Response response;
  };
  using Network = std::function<Delivery(const Request&)>;
  using SleepUntil = std::function<void(Instant)>;

  Process(const Clock& clock, Network network, SleepUntil sleep_until)
      : clock_(clock), network_(std::move(network)), sleep_until_(std::move(sleep_until)) {}

  void start(const Request& request) override;
  FetchEvents wait(Seconds limit) override;
  void wake() override {}
  void submit(RequestId id, std::function<ClassifiedResponse()> read) override {
    results_.push_back({id, read()});
  }
  std::vector<Result> collect() override { return std::exchange(results_, {}); }

 private:
  const Clock& clock_;
  Network network_;
  SleepUntil sleep_until_;
  std::vector<RequestId> sent_;
  std::multimap<Instant, Response> in_flight_;
  std::vector<Result> results_;
};

}  // namespace wikicrawl::testing
