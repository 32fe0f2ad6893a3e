#include "extract/markdown/table.h"

#include "base/strings.h"
#include "extract/markdown/escape.h"

namespace wikicrawl::markdown {
namespace {

using html::Node;
using html::Tag;

/// Spans count up to here, which bounds the empty cells that a page can ask for.
constexpr std::size_t kMostSpannedColumns = 64;

bool is_cell(const Node& node) { return node.is(Tag::Td) || node.is(Tag::Th); }

std::size_t span_of(const Node& cell, std::string_view attribute) {
  return static_cast<std::size_t>(
      std::max<std::int64_t>(parse_integer(trim(cell.raw_attribute(attribute).value_or(""))).value_or(1), 1));
}

class Grid {
 public:
  void begin_row() {
    rows_.emplace_back();
    column_ = 0;
  }

  void add(const Node& cell, const std::string& text) {
    if (rows_.empty()) begin_row();
    while (column_ < kMostSpannedColumns && taken_until_.at(column_) >= rows_.size()) ++column_;
    if (!text.empty()) {
      if (first_row_ == 0) first_row_ = rows_.size();
      if (first_row_ == rows_.size() && cell.is(Tag::Td)) has_header_ = false;
      rows_.back().resize(column_);
      rows_.back().push_back(replace_all(text, "|", "\\|"));
    }
    const std::size_t end =
        std::max(column_ + 1, std::min(column_ + span_of(cell, "colspan"), kMostSpannedColumns));
    for (; column_ < end; ++column_) {
      if (column_ < kMostSpannedColumns)
        taken_until_.at(column_) = rows_.size() + span_of(cell, "rowspan") - 1;
    }
  }

  std::string write() && {
    std::erase(rows_, Strings{});
    if (rows_.empty()) return "";
    const std::size_t width = std::ranges::max(rows_, {}, &Strings::size).size();
    if (!has_header_) rows_.emplace(rows_.begin());
    rows_.emplace(rows_.begin() + 1, width, "---");
    Strings lines;
    for (Strings& row : rows_) {
      row.resize(std::max(row.size(), lines.empty() ? width : std::min(width, kMostSpannedColumns)));
      lines.push_back("| " + join(row, " | ") + " |");
    }
    return join(lines, "\n");
  }

 private:
  std::vector<Strings> rows_;
  std::array<std::size_t, kMostSpannedColumns>
      taken_until_{};  ///< The last row of a cell above, counted from 1.
  std::size_t column_ = 0;
  std::size_t first_row_ = 0;  ///< The first with text, counted from 1.
  bool has_header_ = true;
};

}  // namespace

bool is_layout_table(const Node& table) {
  std::size_t cells = 0;
  for (const Node& node : table.descendants()) {
    if (html::heading_level(node.tag()) > 0 || node.is(Tag::Pre)) return true;
  }
  for (const Node* node = &table + 1; node < table.end(); node = is_cell(*node) ? node->end() : node + 1)
    cells += is_cell(*node) ? 1 : 0;
  return cells <= 1 || table.raw_attribute("role") == "presentation";
}

std::string write_table(const Node& table, const std::function<bool(const Node&)>& is_left_out,
                        const std::function<std::string(const Node& cell)>& read_cell) {
  Grid grid;
  Strings parts;
  for (const Node* node = &table + 1; node < table.end();) {
    const bool is_unread = node->is(Tag::Text) || is_left_out(*node);
    if (!is_unread && node->is(Tag::Tr)) grid.begin_row();
    if (is_cell(*node)) grid.add(*node, is_unread ? "" : read_cell(*node));
    // Browsers show what strays between the cells above the table.
    const bool is_frame =
        node->is(Tag::Tr) || node->raw() == "tbody" || node->raw() == "thead" || node->raw() == "tfoot";
    if (!is_unread && !is_frame && !is_cell(*node)) add_once(parts, escape_line_start(read_cell(*node)));
    node = is_frame && !is_unread ? node + 1 : node->end();
  }
  add_once(parts, std::move(grid).write());
  return join(parts, "\n\n");
}

}  // namespace wikicrawl::markdown
