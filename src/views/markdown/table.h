#pragma once

#include <span>

#include "views/markdown/inline_text.h"

namespace wikicrawl::markdown {

struct PipeTable {
  std::string header;  ///< With the line under it, and any further rows of headers.
  Strings rows;
};

/// Writes the blocks in the cells of one table. A cell that spans rows is repeated in each, and one that
/// spans columns has its text in the first.
PipeTable write_table(const Article& article, std::span<const Block* const> blocks, const Style& style);

}  // namespace wikicrawl::markdown
