#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "extract/dictionary/tags.h"
#include "html/document.h"

namespace wikicrawl {

/// A table's cells in their rows and columns, and the tags that its headers give to each.
class TableGrid {
 public:
  struct Cell {
    enum class Kind : std::uint8_t { Blank, Data, Header };

    const html::Node* node = nullptr;
    // Each end is one past the last.
    std::size_t top = 0;
    std::size_t bottom = 0;
    std::size_t left = 0;
    std::size_t right = 0;
    Kind kind = Kind::Blank;
    TagSet tags{};  ///< Of a header.
    bool has_text = false;
    bool heads_row = false;  ///< Data follows it in its row, so it says nothing of the cells below it.
  };

  /// Lays out the table's cells, without those of nested tables.
  explicit TableGrid(const html::Node& table);

  /// Has `classify` set each cell's kind, tags and `has_text`. Call it before tags_for().
  void classify_cells(const std::function<void(Cell&)>& classify);
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// Returns the cell at a position, or null where the table has a hole.
  [[nodiscard]] const Cell* at(std::size_t row, std::size_t column) const;
  /// Returns whether no other cell is in its row, as with the title of a section.
  [[nodiscard]] bool is_alone(const Cell& cell) const;
  /// Returns the tags that its headers give a cell, once for each row of it that differs. Of each category,
  /// the nearest header's tags count.
  [[nodiscard]] std::vector<TagSet> tags_for(const Cell& cell) const;
  /// Returns the cells that lie outside the largest grid.
  [[nodiscard]] const std::vector<const html::Node*>& cells_past_limits() const { return past_limits_; }

 private:
  struct Columns {
    std::size_t left = 0;
    std::size_t right = 0;
  };

  void add_cell(const html::Node& node, std::size_t row);
  /// Returns the cells in a part of a row, as if they were one. Seen from below, a row's header is data.
  [[nodiscard]] Cell merged(std::size_t row, Columns columns) const;
  [[nodiscard]] TagSet tags_in_row(const Cell& cell, std::size_t row) const;
  /// Returns where the nearest row headers are.
  Columns add_row_headers(const Cell& cell, std::size_t row, TagSet& tags) const;
  void add_column_headers(const Cell& cell, Columns row_headers, TagSet& tags) const;

  std::vector<Cell> cells_;
  std::vector<const html::Node*> past_limits_;
  TagSet all_tags_;
  std::vector<std::vector<std::size_t>> slots_;  ///< By row and column: the cell's index plus 1, or 0.
};

}  // namespace wikicrawl
