#pragma once

#include <functional>
#include <string>

#include "base/files.h"
#include "store/store.h"

namespace wikicrawl {

struct OpenSearchTarget {
  /// Throws a usage Error unless it is like http://HOST:PORT/INDEX.
  explicit OpenSearchTarget(std::string_view text, std::string certificates = "");

  Url url;
  std::string index;
  std::string ca_file;
};

/// Writes every page for the bulk API. `index` may be empty. Returns the number of pages.
std::uint64_t write_bulk_file(const Snapshot& snapshot, const std::string& index, Output& output);

/// Creates the index if it is missing, and sends the changes after the last one recorded in it. Returns their
/// number. Throws Error if the server rejects anything; the next call resumes from there.
std::uint64_t update_opensearch(const Snapshot& snapshot, const OpenSearchTarget& target, bool rebuild,
                                const std::function<void(std::uint64_t sent)>& on_progress);

}  // namespace wikicrawl
