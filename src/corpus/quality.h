#pragma once

#include <array>

#include "corpus/dictionary.h"
#include "store/store.h"

namespace wikicrawl {

/// What the renderer could not do, and what the reader of dictionary pages did not understand.
struct Quality {
  struct Finding {
    std::string detail;
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    std::string example_url;  ///< The first in byte order.
    std::string example_title;
  };

  RenderState state;
  std::uint64_t failed_pages = 0;  ///< Degraded by a call, here or on their wiki.
  EntryCensus::Count census{};
  Finding entries_without_sense{};
  /// By RenderProblem::Kind, then unknown headings and table headers. The commonest come first.
  std::array<std::vector<Finding>, 6> findings{};
};

/// Keeps at most `limit` findings of each kind. Unrendered pages are left out.
Quality read_quality(const Snapshot& snapshot, std::size_t limit);

}  // namespace wikicrawl
