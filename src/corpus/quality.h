#pragma once

#include <array>

#include "store/store.h"

namespace wikicrawl {

/// What the renderer could not do on the pages from wikitext.
struct Quality {
  struct Finding {
    std::string detail;
    std::uint64_t count = 0;
    std::uint64_t pages = 0;
    std::string example_url;  ///< The first in byte order.
    std::string example_title;
  };

  RenderState state;
  std::array<std::vector<Finding>, 4> findings;  ///< By RenderProblem::Kind, the commonest first.
};

/// Keeps at most `limit` findings of each kind. Unrendered pages are left out.
Quality read_quality(const Snapshot& snapshot, std::size_t limit);

}  // namespace wikicrawl
