#pragma once

#include <memory>
#include <string>
#include <vector>

#include "http/message.h"

namespace wikicrawl {

struct FetchEvents {
  std::vector<RequestId> sent;        ///< Requests that were sent since the last wait().
  std::vector<Response> error_heads;  ///< Heads of 4xx and 5xx responses, before a possibly slow body.
  std::vector<Response> finished;     ///< One for each request, sooner or later.
};

/// Sends each request exactly once: it follows no redirect and repeats nothing by itself, because
/// every request must pass the pacer.
class Fetcher {
 public:
  virtual ~Fetcher() = default;

  virtual void start(const Request& request) = 0;
  /// Returns when something has happened, at wake(), or after `limit` at the latest.
  virtual FetchEvents wait(Seconds limit) = 0;
  /// The only call that is safe from other threads.
  virtual void wake() = 0;
};

struct FetcherOptions {
  std::string user_agent;
  Seconds timeout{30};
  std::string ca_file;  ///< Empty for the system's certificates.
};

std::unique_ptr<Fetcher> make_curl_fetcher(FetcherOptions options);

}  // namespace wikicrawl
