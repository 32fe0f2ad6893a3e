#pragma once

#include "corpus/status.h"

namespace wikicrawl::web {

/// What is being done to a store, or was left unfinished.
struct Work {
  std::string_view name;  ///< "crawl", "refresh", "import", "render" or "reextract"; empty if nothing is.
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown. An import counts the bytes of its file, and all else URLs.
  std::string file{};
};

Work work_in(const Snapshot& snapshot, const Status& status);

}  // namespace wikicrawl::web
