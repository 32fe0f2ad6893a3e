#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/crawl.h"
#include "wikicrawl/output.h"

namespace wikicrawl {

/// One [[output]] of a build.
struct BuildOutput {
  std::string file{};  ///< A name without a folder. It may be empty for an OpenSearch index with a `url`.
  OutputKind kind{};
  std::vector<std::string> require_words{};  ///< Paths of files, for a word list.
  std::vector<std::string> forbid_words{};   ///< Paths of files, for a word list.
  /// Where each option was written, such as "wiki.toml:7", for error messages.
  std::map<std::string, std::string> origins{};
};

/// The options of `wikicrawl build`, named like its flags. Those of the crawl come from the base, and
/// `refresh` is implied.
struct BuildOptions : CrawlOptions {
  std::vector<BuildOutput> outputs{};
  std::string builds = "builds";  ///< The folder of the builds, and of the link `latest`.
  std::uint64_t keep = 7;
  bool accept = false;  ///< Publishes the stopped build as it is, with no request.

  bool allow_partial = false;
  double max_failed_percent = 1;
  double max_shrink_percent = 10;
  double max_growth_percent = 25;
  double max_unfiltered_percent = 10;
  bool remember_max_degraded_percent = true;  ///< If not, `max_degraded_percent` holds for this build only.
  std::vector<std::string> require_words{};   ///< Paths of files, for every word list.
  std::vector<std::string> forbid_words{};    ///< Paths of files, for every word list.
};

/// Reads the options from a configuration file, as `wikicrawl build --config` does.
WIKICRAWL_API BuildOptions read_build_options(const std::string& config);

/// One of a build's checks, with its figures.
struct Check {
  std::string name;
  std::string output{};   ///< Empty for the corpus.
  std::string against{};  ///< The name of the earlier build, if any.
  std::optional<std::uint64_t> before{};
  std::uint64_t now = 0;
  std::string failure{};                  ///< Empty if it passed.
  std::string unit{};                     ///< Of a check of size: "rows" or "bytes".
  std::optional<double> limit_percent{};  ///< Of a check of size, with the slack of a small wiki.
};

/// An edit that may have stopped a build.
struct WIKICRAWL_API LikelyCause {
  std::string title;  ///< Of a template or a module, or else a page's URL.
  std::optional<std::int64_t> revision;
  std::string evidence;

  [[nodiscard]] std::string describe() const;
};

struct BuildResult {
  enum class End : std::uint8_t {
    Published,
    NotPublished,  ///< A check has failed, and the last good build stays.
    Stopped,       ///< The observer has stopped it.
  };

  End end = End::Published;
  std::string folder{};  ///< Of the published build, or of the one that is kept for review. It may be empty.
  std::string
      blocked{};  ///< Why a site refused the crawl, if one did. The build may be published all the same.
  std::vector<Check> failed_checks{};
  std::vector<LikelyCause> likely_causes{};
  CorpusStatus status{};
  std::vector<std::string> warnings{};  ///< The first 1,000.
};

/// A build that a folder of builds holds.
struct KeptBuild {
  struct File {
    std::string name;  ///< Its path within the build.
    std::uint64_t bytes = 0;
  };

  std::string name;  ///< The time of its publishing, or "stopped".
  std::string folder;
  bool is_latest = false;
  bool is_stopped = false;
  std::vector<File> files{};  ///< By name. manifest.json has its checks and their figures.
};

/// Lists the stopped build, if any, and then the published ones from the newest on. It changes nothing, and
/// works while a build runs.
WIKICRAWL_API std::vector<KeptBuild> kept_builds(const std::string& folder);

/// Crawls or refreshes, writes every output, and publishes them together if they pass the checks.
WIKICRAWL_API BuildResult build(const BuildOptions& options, const Observer& observer = {});

}  // namespace wikicrawl
