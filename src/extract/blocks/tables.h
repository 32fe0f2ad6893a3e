#pragma once

#include <array>

#include "html/document.h"
#include "model/structure.h"

namespace wikicrawl {

enum class TableUse : std::uint8_t {
  Data,
  Box,     ///< It frames a few lines.
  Layout,  ///< It arranges headings, paragraphs, lists or code.
};

TableUse use_of_table(const html::Node& table);

/// Returns whether the table floats beside the text, as an infobox does.
bool floats_right(const html::Node& table);

/// Gives each cell of a table its row and column.
class CellPlacer {
 public:
  void begin_row();
  Container place(const html::Node& cell);

 private:
  /// Spans count up to here, which bounds the empty cells that a page can ask for.
  static constexpr std::uint32_t kMostSpannedColumns = 64;

  std::array<std::uint32_t, kMostSpannedColumns>
      taken_until_{};  ///< The first row that no cell above reaches.
  std::uint32_t row_ = 0;
  std::uint32_t column_ = 0;
};

}  // namespace wikicrawl
