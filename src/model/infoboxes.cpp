#include "model/infoboxes.h"

namespace wikicrawl {
namespace {

void add_row(const Strings& cells, Infobox& box) {
  constexpr std::size_t kMostCells = 3;
  if (cells.size() == 1 && box.title.empty() && box.fields.empty()) box.title = cells[0];
  if (cells.size() < 2 || cells.size() > kMostCells) return;
  std::string_view name = cells[0];
  if (name.ends_with(':')) name = trim(name.substr(0, name.size() - 1));
  if (ByteSet("0123456789 ").span(name) == name.size()) return;  // As in a calendar.
  box.fields.push_back({std::string(name), join({cells.begin() + 1, cells.end()}, "; ")});
}

}  // namespace

std::string_view separator_in_cell(std::string_view earlier, std::string_view later, const Container& cell) {
  if (earlier.empty() || later.empty()) return "";
  const bool runs_on = cell.is_header || ByteSet(",;:.(")(earlier.back()) || ByteSet(",;:)(")(later.front());
  return runs_on ? " " : "; ";
}

std::vector<Infobox> infoboxes_of(const Article& article) {
  const std::vector<Container>& containers = article.structure.containers;
  std::vector<Infobox> boxes;
  Strings row;
  std::uint32_t last_box = 0;
  std::uint32_t last_cell = 0;
  for (const Block& block : article.structure.blocks) {
    if (block.kind != Block::Kind::Infobox || block.begin == block.end) continue;
    const Container& cell = containers[block.container];
    const bool is_in_cell = cell.kind == Container::Kind::Cell;
    const std::uint32_t box = is_in_cell ? cell.parent : block.container;
    const bool is_same_row = box == last_box && is_in_cell && containers[last_cell].kind == cell.kind &&
                             containers[last_cell].number == cell.number;
    if (!is_same_row && !boxes.empty()) add_row(std::exchange(row, {}), boxes.back());
    if (box != last_box || boxes.empty()) boxes.emplace_back();
    if (!is_same_row || block.container != last_cell) row.emplace_back();
    row.back()
        .append(separator_in_cell(row.back(), article.text_of(block), cell))
        .append(article.text_of(block));
    last_box = box;
    last_cell = block.container;
  }
  if (!boxes.empty()) add_row(row, boxes.back());
  std::erase_if(boxes, [](const Infobox& box) { return box.fields.empty(); });
  return boxes;
}

}  // namespace wikicrawl
