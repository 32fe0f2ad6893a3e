#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/observer.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

inline constexpr std::uint32_t kNoDepthLimit = std::numeric_limits<std::uint32_t>::max();
inline constexpr double kNever = std::numeric_limits<double>::infinity();

/// Says whether links to other sites are dropped, kept as leaves of the graph, or crawled.
enum class LinkScope : std::uint8_t { Internal, Fringe, Follow };

/// Says whether a crawl asks for the HTML of each page, or for the wikitext of many at once.
enum class Fetch : std::uint8_t { Html, Wikitext };

struct CrawlProgress {
  std::uint64_t pages = 0;  ///< In the store, over all runs.
  std::uint64_t queued = 0;
  std::uint64_t failed = 0;  ///< Pages that were given up or are missing.
  double requests_per_second = 0;
  std::optional<double> seconds_left;  ///< For what is queued now.
  std::string waiting;                 ///< Why the crawl is slower than allowed, or empty.
};

/// The options of `wikicrawl crawl` and `refresh`, named like their flags. Times are in seconds. A setting
/// that is not given keeps the value that the store remembers, or else its default.
struct CrawlOptions {
  std::string store = "wikicrawl.store";
  std::vector<std::string> urls{};  ///< Empty resumes the store's crawl.

  std::optional<std::string> contact{};
  std::optional<std::string> agent{};
  std::optional<std::string> ca_file{};
  std::optional<double> min_interval{};
  std::optional<double> max_interval{};
  std::optional<std::uint32_t> concurrency{};
  std::optional<double> timeout{};
  std::optional<std::uint32_t> max_attempts{};
  std::optional<double> give_up_after{};
  std::optional<std::uint32_t> max_depth{};
  std::optional<std::vector<std::string>> include{};
  std::optional<std::vector<std::string>> exclude{};
  std::optional<std::vector<std::string>> prefer{};
  std::optional<std::vector<int>> namespaces{};
  std::optional<std::string> only_lang{};

  std::optional<std::uint64_t> max_pages{};  ///< For this run only.
  std::optional<double> max_time{};          ///< For this run only.

  /// Stops the crawl cleanly when it is set, as from a signal handler. It must outlive the call.
  const std::atomic<bool>* stop = nullptr;
  /// Receives the crawl's own figures a few times a second, on the calling thread.
  std::function<void(const CrawlProgress&)> on_progress;

  std::optional<std::vector<std::string>> categories{};
  std::optional<bool> allow_api{};
  std::string titles{};             ///< The path of a file. For this run only.
  bool refresh = false;             ///< Also bring the stored pages up to date.
  std::optional<double> max_age{};  ///< With `refresh`.
  bool upgrade = false;             ///< With `refresh`.
  std::optional<LinkScope> scope{};
  std::optional<std::uint32_t> external_depth{};
  std::string sites{};  ///< The path of a file of further start URLs.
  double lease = 120;   ///< With a store on PostgreSQL. For this run only.

  std::vector<std::string>
      namespace_names{};    ///< Namespaces by name, or "content". They add to `namespaces`.
  bool whole_wiki = false;  ///< With `titles`.
  std::optional<Fetch> fetch{};
  std::optional<bool> include_noindex{};
  std::optional<double> max_degraded_percent{};
  std::optional<double> min_edit_age{};
  std::optional<std::string> variant{};

  std::optional<std::string> user{};  ///< Its password is in `password_file`, or in WIKICRAWL_PASSWORD.
  std::optional<std::string> password_file{};
  std::optional<std::string> header_file{};
  std::optional<std::string> cookies{};  ///< The path of a file.
  std::optional<bool> allow_plain_http{};
};

struct CrawlResult {
  enum class End : std::uint8_t {
    Complete,  ///< Nothing is queued. `status.complete` says whether the corpus is.
    Paused,    ///< `max_pages` or `max_time` was reached.
    Stopped,   ///< `stop` was set, or the observer has asked for it.
    Blocked,   ///< A site refuses the crawler or is down; see `reason`. The queue is kept.
  };

  End end = End::Complete;
  std::string reason;
  CrawlProgress totals;
  CorpusStatus status{};
  std::vector<std::string> warnings{};  ///< The first 1,000.
};

/// Starts or continues a crawl and returns when it ends. A store in a folder allows one crawl at a time; a
/// store on PostgreSQL allows any number. If the call throws or the process dies, the next call resumes from
/// the last committed page.
WIKICRAWL_API CrawlResult crawl(const CrawlOptions& options, const Observer& observer = {});

}  // namespace wikicrawl
