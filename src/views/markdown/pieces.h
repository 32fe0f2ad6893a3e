#pragma once

#include <memory>

#include "views/markdown/inline_text.h"
#include "views/page_view.h"

namespace wikicrawl::markdown {

/// The Markdown of a block, of one of its sentences, or of a table's row. A text can begin or end at any
/// piece.
struct Piece {
  std::string text;
  std::uint32_t container = 0;
  const Block* block = nullptr;  ///< Set for a line of text, which is not yet escaped at its start.
  bool goes_on = false;          ///< It belongs to the block or the table of the piece before.
  bool follows_space = true;     ///< Of a sentence that goes on.
  std::shared_ptr<const std::string> header{};  ///< Of a table's row.
};

std::vector<Piece> pieces_of(const Article& article, const PageSection& section, const Style& style);

/// Joins pieces, with the markers of their lists and quotations. A table's header comes before its first row.
std::string join_pieces(const Article& article, std::span<const Piece> pieces);

/// Returns the title as the only heading of level 1, then the sections.
std::string write_page(const PageView& page, const Style& style);

}  // namespace wikicrawl::markdown
