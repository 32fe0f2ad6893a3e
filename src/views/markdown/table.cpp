#include "views/markdown/table.h"

#include "model/infoboxes.h"

namespace wikicrawl::markdown {
namespace {

/// Short rows are filled up to here, which bounds the empty cells that a page can ask for.
constexpr std::size_t kMostFilledColumns = 64;

struct Cell {
  const Container* place;
  std::string text;
};

struct Row {
  std::uint32_t number = 0;
  Strings cells{};
  bool is_header = true;
};

std::vector<Cell> cells_of(const Article& article, std::span<const Block* const> blocks, const Style& style) {
  std::vector<Cell> cells;
  std::string_view last_line;
  for (const Block* block : blocks) {
    const Container& place = article.structure.containers[block->container];
    const std::string_view line = article.text_of(*block);
    if (cells.empty() || cells.back().place != &place) {
      cells.push_back({&place, ""});
    } else {
      cells.back().text +=
          line.empty() || last_line.empty() ? " " : separator_in_cell(last_line, line, place);
    }
    cells.back().text +=
        replace_all(inline_text(article, *block, block->begin, block->end, style), "|", "\\|");
    last_line = line;
  }
  return cells;
}

std::vector<Row> rows_of(const std::vector<Cell>& cells) {
  // A page must not multiply its text without bound.
  std::size_t room = 4096;
  for (const Cell& cell : cells) room += 16 * cell.text.size();
  std::vector<Row> rows;
  std::vector<const Cell*> spanning;
  const auto put = [&](const Cell& cell) {
    Strings& row = rows.back().cells;
    row.resize(std::max<std::size_t>(
        row.size(), std::min<std::size_t>(cell.place->column, row.size() + kMostFilledColumns) + 1));
    row[std::min<std::size_t>(cell.place->column, row.size() - 1)] = cell.text;
  };
  for (const Cell& cell : cells) {
    const Container& place = *cell.place;
    if (rows.empty() || rows.back().number != place.number) {
      rows.push_back({place.number});
      std::erase_if(spanning, [&](const Cell* above) {
        return above->place->number + above->place->further_rows < place.number || above->text.size() > room;
      });
      for (const Cell* above : spanning) {
        room -= std::min(room, above->text.size());
        put(*above);
      }
    }
    put(cell);
    rows.back().is_header &= place.is_header;
    if (place.further_rows > 0 && place.column < kMostFilledColumns) spanning.push_back(&cell);
  }
  return rows;
}

std::string line_of(Strings cells, std::size_t width) {
  cells.resize(std::max(cells.size(), width));
  return "| " + join(cells, " | ") + " |";
}

}  // namespace

PipeTable write_table(const Article& article, std::span<const Block* const> blocks, const Style& style) {
  constexpr std::size_t kMostHeaderRows = 3;
  std::vector<Row> rows = rows_of(cells_of(article, blocks, style));
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  std::size_t headers = 0;
  while (headers < std::min(rows.size(), kMostHeaderRows) && rows[headers].is_header) ++headers;
  PipeTable table{line_of(headers > 0 ? rows[0].cells : Strings{}, width) + "\n" +
                  line_of(Strings(width, "---"), width)};
  for (std::size_t i = headers > 0 ? 1 : 0; i < rows.size(); ++i) {
    std::string line = line_of(std::move(rows[i].cells), std::min(width, kMostFilledColumns));
    if (i < headers) {
      table.header += "\n" + line;
    } else {
      table.rows.push_back(std::move(line));
    }
  }
  return table;
}

}  // namespace wikicrawl::markdown
