#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/observer.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// The options of `wikicrawl import`, named like its flags. Times are in seconds. A setting that is not given
/// keeps the value that the store remembers, or else its default.
struct ImportOptions {
  std::string store = "wikicrawl.store";
  std::vector<std::string> files{};  ///< Paths or URLs. "-" is standard input.
  std::string dump_of{};    ///< A wiki of Wikimedia, whose newest dump is imported if there are no `files`.
  std::string url{};        ///< The address of any page, for a dump that names no site.
  bool whole_wiki = false;  ///< Declares that the files together hold every page.
  bool no_render = false;   ///< Leaves the templates for render() to run.

  std::optional<std::vector<int>> namespaces{};
  /// Namespaces by name, or "content". They add to `namespaces`.
  std::vector<std::string> namespace_names{};
  std::optional<std::string> only_lang{};
  std::optional<std::string> variant{};
  std::optional<bool> include_noindex{};
  std::optional<double> max_degraded_percent{};

  // The rest are for downloads.
  std::string dump_server = "https://dumps.wikimedia.org/";
  std::string download_dir{};  ///< Empty means STORE.downloads.
  std::optional<std::string> contact{};
  std::optional<std::string> agent{};
  std::optional<double> min_interval{};
  std::optional<double> max_interval{};
  std::optional<double> timeout{};
  std::optional<std::uint32_t> max_attempts{};
  std::optional<std::string> ca_file{};

  /// Returns whether the files to import are the parts of the dump that `dump_of` names.
  [[nodiscard]] bool takes_newest_dump() const { return files.empty() && !dump_of.empty(); }
};

struct ImportResult {
  bool stopped = false;     ///< The observer has stopped it.
  std::uint64_t pages = 0;  ///< Those that this call has added or replaced.
  std::uint64_t redirects = 0;
  std::uint64_t removed = 0;  ///< Stored pages that a newer whole dump lacks.
  CorpusStatus status{};
  std::vector<std::string> warnings{};  ///< The first 1,000.
};

/// Reads XML dumps, ZIM files, Enterprise NDJSON or WARC into a store, and renders their wikitext. After a
/// stop or a kill, the same call goes on from there.
///
/// If a file is cut, damaged or unknown, the others are still imported. The call then throws an Error of the
/// kind BadInput for the first such file, and the corpus is incomplete.
WIKICRAWL_API ImportResult import_files(const ImportOptions& options, const Observer& observer = {});

struct RenderOptions {
  std::string store = "wikicrawl.store";
};

struct RenderResult {
  bool stopped = false;     ///< The observer has stopped it.
  std::uint64_t pages = 0;  ///< Those that were rendered or extracted again.
  CorpusStatus status{};
  std::vector<std::string> warnings{};  ///< The first 1,000.
};

/// Runs the templates and modules of the pages that are not rendered yet. It sends no request.
WIKICRAWL_API RenderResult render(const RenderOptions& options, const Observer& observer = {});

/// Extracts every stored page again, as `wikicrawl reextract` does. If pages only wait to be rendered, it
/// does the same as render().
WIKICRAWL_API RenderResult reextract(const RenderOptions& options, const Observer& observer = {});

}  // namespace wikicrawl
