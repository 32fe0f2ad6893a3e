#pragma once

#include <functional>
#include <map>

#include "crawl/robots_cache.h"
#include "http/fetcher.h"
#include "model/crawl_record.h"
#include "pacing/pacer.h"

namespace wikicrawl {

/// Ends a download that the user has stopped.
struct DownloadStopped : std::exception {};

/// Sends one request at a time by the rules of a crawl: paced, with backoff, and within robots.txt.
class PoliteClient {
 public:
  /// Makes a client. A pause that a server asks for is noted in `folder`, so that it also holds for the next
  /// run.
  PoliteClient(CrawlSettings settings, std::string folder, const std::function<bool()>& should_stop);

  /// Requests a URL. It follows redirects, and repeats after passing faults. `prepare` completes each try's
  /// request, and returns a number that grows with the progress made; tries count only without any. Throws
  /// Error if it has to give up.
  Response get(const Url& url, const std::function<std::uint64_t(Request&)>& prepare);
  /// Returns the body, or nothing if the server has no such file or robots.txt closes it.
  std::optional<std::string> text_at(const Url& url);

  std::function<void()> on_waiting;  ///< Called a few times a second.

 private:
  Response send(Request request);
  /// Slows down after a passing fault, and returns whether there was one.
  bool note_fault(const Url& url, const Response& response);
  const RobotsTxt& rules_for(const Url& url);
  Pacer& pacer_of(const Url& url);
  [[nodiscard]] std::string pacer_path(const Url& url) const;
  FetchEvents wait(Seconds limit);

  const CrawlSettings settings_;
  const std::string folder_;
  const std::function<bool()> should_stop_;
  const SystemClock clock_;
  std::unique_ptr<Fetcher> fetcher_;
  std::map<std::string, Pacer> pacers_;
  RobotsCache robots_{settings_.agent, [](const std::string& /*origin*/) { return ""; }};
  std::optional<bool> is_public_;  ///< Whether the first server was. It must not lead to a private one.
  Instant last_start_;
};

}  // namespace wikicrawl
