#pragma once

#include <memory>

#include "cli/command.h"
#include "corpus/status.h"

namespace wikicrawl::cli {

/// The store and the snapshot that a read-only command works on.
struct CorpusReader {
  explicit CorpusReader(const Arguments& arguments);

  /// Applies --outside and --site, and refuses a --lang that the store has left out.
  void choose_pages(const Arguments& arguments) const;
  /// For commands whose output could be mistaken for the whole wiki.
  void warn_if_incomplete() const;

  std::unique_ptr<Store> store;
  std::unique_ptr<Snapshot> snapshot;
  Status status;
};

}  // namespace wikicrawl::cli
