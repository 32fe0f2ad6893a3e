#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "corpus/status.h"
#include "support/fake_clock.h"
#include "support/files.h"
#include "support/pages.h"
#include "support/process.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl::testing {

struct Reply {
  int status = 200;
  std::string body;
  std::vector<Header> headers;
  FetchError error = FetchError::None;
  double latency = 0.05;
};

Reply redirect_to(std::string location);

/// As opposed to a bare 404, which any server can give.
Reply no_such_page();

struct Visit {
  double time;  ///< Seconds since the world began.
  std::string url;
  std::string target;
};

/// Thrown in place of a commit, as a kill would prevent it.
struct Crash : std::exception {};

/// The real crawl loop and store on a fake clock and network. It serves `replies` by URL or by
/// path, unless `override` answers first; all else is 404.
class World {
 public:
  World();

  void add_page(const std::string& title, const Strings& links = {});
  /// A start page that links to `count` pages named p0, p1...
  void add_star(int count);

  CrawlResult crawl();
  /// A whole run, which renders too. Its time for that ends after about `most_renderings` pages.
  CrawlResult crawl_and_render(int most_renderings = INT32_MAX);
  /// Crawls, and says whether that ended without a Crash.
  bool survives();
  /// Runs `work` in that many processes at once. From the second on, they share the store as workers.
  void run_workers(int count, const std::function<void()>& work);
  [[nodiscard]] int worker() const { return clock_.running(); }

  [[nodiscard]] std::int64_t unix_time() const { return clock_.unix_time(); }
  [[nodiscard]] double time() const { return clock_.elapsed().count(); }
  void pass(double seconds) { clock_.sleep_until(clock_.now() + Seconds(seconds)); }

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
  CrawlResult crawl_into(Store& store, const CrawlOptions& request);
  Process::Delivery serve(const Request& request);

  TempStore store_;
  FakeClock clock_;
  std::shared_ptr<Store> shared_store_;  ///< Set while several workers run.
  int runs_ = 0;
};

}  // namespace wikicrawl::testing
