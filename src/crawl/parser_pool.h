#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "crawl/tasks/classified_response.h"

namespace wikicrawl {

/// Parses responses off the crawl loop's thread.
class ParserPool {
 public:
  struct Result {
    RequestId id = 0;
    ClassifiedResponse response;
  };

  virtual ~ParserPool() = default;

  virtual void submit(RequestId id, std::function<ClassifiedResponse()> read) = 0;
  /// Returns the results finished since the last call. Rethrows any exception from a job.
  virtual std::vector<Result> collect() = 0;
};

/// Starts the parser threads. `on_result` is called on a worker thread whenever there is something to
/// collect.
std::unique_ptr<ParserPool> make_parser_pool(std::function<void()> on_result);

}  // namespace wikicrawl
