#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "crawl/crawler.h"
#include "store/status.h"
#include "support/files.h"
#include "support/pages.h"

namespace wikicrawl::testing {

struct Reply {
  int status = 200;
  std::string body;
  std::vector<Header> headers;
  FetchError error = FetchError::None;
  double latency = 0.05;
};

Reply redirect_to(std::string location);

struct Visit {
  double time;  ///< Seconds since the world began.
  std::string url;
  std::string target;
};

/// Thrown in place of a commit, as a kill would prevent it.
struct Crash : std::exception {};

/// The real crawl loop and store on a fake clock and network. It serves `replies` by URL or by
/// path, unless `override` answers first; all else is 404.
class World final : Clock, Fetcher, PageReader {
 public:
  World();

  void add_page(const std::string& title, const Strings& links = {});
  /// A start page that links to `count` pages named p0, p1...
  void add_star(int count);

  CrawlResult crawl();
  /// Crawls, and says whether that ended without a Crash.
  bool survives();
  [[nodiscard]] std::int64_t unix_time() const override {
    return static_cast<std::int64_t>(now_.time_since_epoch().count());
  }
  [[nodiscard]] double time() const { return (now_ - start_).count(); }
  void pass(double seconds) { now_ += Seconds(seconds); }

  [[nodiscard]] std::unique_ptr<Store> read() const { return open_store(options.store, Access::Read); }
  [[nodiscard]] Status status() const;
  [[nodiscard]] Strings titles() const;
  /// Every page's record, without the time of fetching.
  [[nodiscard]] Strings corpus() const;
  [[nodiscard]] UrlRecord record(const std::string& path) const;
  [[nodiscard]] int count(std::string_view target) const;
  /// The shortest time between two requests.
  [[nodiscard]] double least_gap() const;

  CrawlOptions options;
  std::map<std::string, Reply> replies;
  std::function<std::optional<Reply>(const Url&)> override;
  /// Asked before each commit.
  std::function<bool()> crashes;
  std::vector<Visit> visits;
  Strings request_headers;  ///< Of the latest request.

 private:
  [[nodiscard]] Instant now() const override { return now_; }

  void start(const Request& request) override;
  FetchEvents wait(Seconds limit) override;
  void wake() override {}
  void submit(RequestId id, std::function<Answer()> read) override { results_.push_back({id, read()}); }
  std::vector<Result> collect() override { return std::exchange(results_, {}); }

  TempStore store_;
  Instant start_{Seconds(1'800'000'000)};
  Instant now_ = start_;
  std::vector<RequestId> sent_;
  std::multimap<Instant, Response> in_flight_;
  std::vector<Result> results_;
};

}  // namespace wikicrawl::testing
