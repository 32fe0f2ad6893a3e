#include "extract/blocks/tables.h"

#include "base/strings.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

std::uint32_t cells_spanned(const Node& cell, std::string_view attribute) {
  constexpr std::int64_t kMost = 65'534;
  const auto value = cell.raw_attribute(attribute);
  return value ? static_cast<std::uint32_t>(
                     std::clamp<std::int64_t>(parse_integer(trim(*value)).value_or(1), 1, kMost))
               : 1;
}

}  // namespace

TableUse use_of_table(const Node& table) {
  std::size_t cells = 0;
  std::size_t rows = 0;
  bool has_header = false;
  bool has_blocks = false;
  const Node* end_of_cell = &table;
  for (const Node& node : table.descendants()) {
    if (html::heading_level(node.tag()) > 0 || node.is(Tag::Pre)) return TableUse::Layout;
    has_blocks |= node.is(Tag::P) || node.is(Tag::Li);
    if (&node < end_of_cell) continue;
    rows += node.is(Tag::Tr) ? 1 : 0;
    has_header |= node.is(Tag::Th);
    if (!node.is(Tag::Td) && !node.is(Tag::Th)) continue;
    ++cells;
    end_of_cell = node.end();
  }
  const bool holds_data =
      cells > 1 && table.raw_attribute("role") != "presentation" && (rows > 1 || has_header || !has_blocks);
  return holds_data ? TableUse::Data : has_blocks ? TableUse::Layout : TableUse::Box;
}

bool floats_right(const Node& table) {
  std::string style = ascii_lower(table.raw_attribute("style").value_or(""));
  std::erase_if(style, is_space);
  return contains(style, "float:right") ||
         equals_ignoring_case(table.raw_attribute("align").value_or(""), "right") ||
         table.has_class("float-right") || table.has_class("floatright");
}

void CellPlacer::begin_row() {
  ++row_;
  column_ = 0;
}

Container CellPlacer::place(const Node& cell) {
  while (column_ < kMostSpannedColumns && taken_until_.at(column_) > row_) ++column_;
  const std::uint32_t rows = cells_spanned(cell, "rowspan");
  const Container placed{
      Container::Kind::Cell, 0, row_, column_, rows - 1, cell.is(Tag::Th) || cell.is(Tag::Dt)};
  const std::uint32_t end =
      std::max(column_ + 1, std::min(column_ + cells_spanned(cell, "colspan"), kMostSpannedColumns));
  for (; column_ < end; ++column_) {
    if (column_ < kMostSpannedColumns) taken_until_.at(column_) = row_ + rows;
  }
  return placed;
}

}  // namespace wikicrawl
