#include "extract/dictionary/table_grid.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;
using Kind = TableGrid::Cell::Kind;

// These bound the work. The largest real tables are half as large.
constexpr std::size_t kMostRows = 400;
constexpr std::size_t kMostColumns = 48;

std::size_t span_of(const Node& cell, std::string_view attribute) {
  const std::int64_t span = parse_integer(trim(cell.raw_attribute(attribute).value_or("1"))).value_or(1);
  return static_cast<std::size_t>(std::clamp<std::int64_t>(span, 1, kMostRows));
}

/// A cell under both "singular" and "plural" has no number, but one under "nominative" and "accusative" has
/// both cases.
TagSet shared_by_spanning_cell(const TagSet& left, const TagSet& right) {
  static const TagSet listed = tags_of_categories("case person gender");
  TagSet tags = left & right;
  for (const TagSet& category : tag_categories()) {
    if ((left & category & listed).any() && (right & category).any()) tags |= (left | right) & category;
  }
  return tags;
}

/// Where one header has a person with a number and the other a number alone, that is the number of the thing
/// that the person has: "evlerim" is "my houses".
TagSet number_of_possessed(const TagSet& owner, const TagSet& thing) {
  static const TagSet person = tags_of_categories("person");
  static const TagSet number = tags_of_categories("number");
  static const TagSet verbal = tags_of_categories("tense mood");
  static const TagSet singular = tags_named("singular");
  if ((owner & person).none() || (owner & number).none() || (thing & person).any() ||
      (thing & number).count() != 1 || ((owner | thing) & verbal).any())
    return {};
  return tags_named((thing & singular).any() ? "possessed-single" : "possessed-many");
}

}  // namespace

TableGrid::TableGrid(const Node& table) {
  std::size_t rows = 0;
  for (const Node* node = &table + 1; node < table.end();) {
    const bool is_cell = node->is(Tag::Td) || node->is(Tag::Th);
    if (node->is(Tag::Tr) || (is_cell && rows == 0)) ++rows;
    if (is_cell) add_cell(*node, rows - 1);
    node = is_cell || node->is(Tag::Table) ? node->end() : node + 1;
  }
}

void TableGrid::add_cell(const Node& node, std::size_t row) {
  std::size_t column = !cells_.empty() && cells_.back().top == row ? cells_.back().right : 0;
  while (at(row, column) != nullptr) ++column;
  if (row >= kMostRows || column >= kMostColumns) return past_limits_.push_back(&node);
  const Cell& cell =
      cells_.emplace_back(Cell{&node, row, std::min(row + span_of(node, "rowspan"), kMostRows), column,
                               std::min(column + span_of(node, "colspan"), kMostColumns)});
  slots_.resize(std::max(slots_.size(), cell.bottom));
  for (std::vector<std::size_t>& slots : std::span(slots_).subspan(row, cell.bottom - row)) {
    slots.resize(std::max(slots.size(), cell.right));
    std::ranges::fill(std::span(slots).subspan(column, cell.right - column), cells_.size());
  }
}

void TableGrid::classify_cells(const std::function<void(Cell&)>& classify) {
  for (Cell& cell : cells_) {
    classify(cell);
    all_tags_ |= cell.tags;
  }
  for (std::size_t i = cells_.size(); i-- > 1;) {
    const Cell& next = cells_[i];
    cells_[i - 1].heads_row = next.top == cells_[i - 1].top && (next.kind == Kind::Data || next.heads_row);
  }
}

const TableGrid::Cell* TableGrid::at(std::size_t row, std::size_t column) const {
  const std::size_t slot = row < slots_.size() && column < slots_[row].size() ? slots_[row][column] : 0;
  return slot == 0 ? nullptr : &cells_[slot - 1];
}

bool TableGrid::is_alone(const Cell& cell) const {
  return cell.left == 0 && cell.right == slots_[cell.top].size();
}

TableGrid::Cell TableGrid::merged(std::size_t row, Columns columns) const {
  static const TagSet few = tags_of_categories("person gender");
  Cell all;
  for (std::size_t column = columns.left; column < columns.right; ++column) {
    const Cell* cell = at(row, column);
    if (cell == nullptr || cell->node == all.node) continue;
    const Kind kind = cell->heads_row ? Kind::Data : cell->kind;
    if (kind < all.kind) continue;
    const bool is_further = all.kind == Kind::Header;
    const TagSet before = all.tags;
    all = *cell;
    all.kind = kind;
    if (!is_further) continue;
    all.tags = shared_by_spanning_cell(before, cell->tags);
    for (const TagSet& category : tag_categories()) {
      if ((all.tags & category & few).count() > 2) all.tags &= ~category;
    }
  }
  return all;
}

TableGrid::Columns TableGrid::add_row_headers(const Cell& cell, std::size_t row, TagSet& tags) const {
  static const TagSet mood = tags_of_categories("mood");
  static const TagSet cases = tags_of_categories("case");
  Columns nearest;
  std::size_t tallest = 0;  // Of the nearest headers that have a text.
  bool is_past_nearest = false;
  std::size_t first_data = cell.left;
  for (std::size_t column = cell.left; column-- > 0;) {
    const Cell* beside = at(row, column);
    const Kind kind = beside != nullptr ? beside->kind : Kind::Blank;
    if (kind == Kind::Data) first_data = column;
    if (kind != Kind::Header) {
      is_past_nearest |= kind == Kind::Data && nearest.right > 0;
      continue;
    }
    if (!beside->has_text && beside->tags.none() && column > 0 && beside->bottom - beside->top > 1)
      continue;  // A divider.
    // Two tables can stand side by side in one. Only a header of more rows holds for both.
    const std::size_t height = beside->bottom - beside->top;
    if (is_past_nearest && height <= std::max<std::size_t>(tallest, 1)) break;
    // The conditional may be a part of the indicative, and an accusative may look like the nominative.
    if ((beside->tags & cases).any() && !is_past_nearest && height > tallest) tags &= ~cases;
    fill_in(tags, beside->tags);
    if (is_past_nearest) continue;
    tags |= beside->tags & mood;
    nearest = {column, std::max(nearest.right, column + 1)};
    if (beside->has_text) tallest = std::max(tallest, height);
  }
  return nearest.right > 0 ? nearest : Columns{0, first_data};
}

void TableGrid::add_column_headers(const Cell& cell, Columns row_headers, TagSet& tags) const {
  static const TagSet agreement = tags_of_categories("person number");
  static const TagSet non_finite = tags_of_categories("non-finite");
  static const TagSet mood = tags_of_categories("mood");
  static const TagSet tense = tags_of_categories("tense");
  static const TagSet voice = tags_of_categories("voice");
  bool has_tense_in_corner = false;
  bool has_headers = false;
  bool is_past_nearest = false;
  bool has_title = false;
  for (std::size_t row = cell.top; row-- > 0;) {
    const Cell above = merged(row, {cell.left, cell.right});
    if (above.kind != Kind::Header) {
      is_past_nearest |= has_headers && above.kind == Kind::Data;
    } else if (is_alone(above)) {
      if (!above.has_text) continue;
      if (!std::exchange(has_title, true)) fill_in(tags, above.tags);
      const Cell* higher = row > 0 ? at(row - 1, 0) : nullptr;
      const bool has_higher_title = higher != nullptr && higher->kind == Kind::Header && is_alone(*higher);
      if (has_higher_title) fill_in(tags, higher->tags);
      if (has_headers) return;  // What is above belongs to another section.
    } else if (is_past_nearest) {
      // Later moods often leave out the persons and numbers that head the first.
      fill_in(tags, above.tags & voice);
      if ((tags & non_finite).any()) continue;
      fill_in(tags, above.tags & agreement);
      // Later tenses leave out the mood in the corner.
      if (const Cell* corner = at(row, 0); corner != nullptr && has_tense_in_corner)
        fill_in(tags, corner->tags & mood);
    } else {
      has_headers = true;
      fill_in(tags, above.tags);
      // A header in the corner, such as "imperative", holds for the rows below it.
      for (std::size_t column = row_headers.right; column-- > row_headers.left;) {
        const Cell* corner = at(row, column);
        if (corner != nullptr && corner->right <= row_headers.right) fill_in(tags, corner->tags);
        has_tense_in_corner |= corner != nullptr && (corner->tags & tense).any();
      }
    }
  }
}

std::vector<TagSet> TableGrid::tags_for(const Cell& cell) const {
  constexpr std::size_t kMostSpannedRows = 12;
  std::vector<TagSet> by_row;
  for (std::size_t row = cell.top; row < std::min(cell.bottom, cell.top + kMostSpannedRows); ++row) {
    // A row without headers of its own only separates others.
    if (row > cell.top && cell.left > 0 && (at(row, 0) == nullptr || at(row, cell.left - 1) == nullptr))
      continue;
    if (const TagSet tags = tags_in_row(cell, row); !has(by_row, tags)) by_row.push_back(tags);
  }
  return by_row;
}

TagSet TableGrid::tags_in_row(const Cell& cell, std::size_t row) const {
  TagSet tags;
  const Columns row_headers = add_row_headers(cell, row, tags);
  TagSet of_column;
  add_column_headers(cell, row_headers, of_column);
  const TagSet possessed = number_of_possessed(tags, of_column) | number_of_possessed(of_column, tags);
  if (possessed.any() && (of_column & tags_of_categories("person")).any())
    tags &= ~tags_of_categories("number");
  add_column_headers(cell, row_headers, tags);
  tags |= possessed;

  static const TagSet singular = tags_named("singular");
  static const TagSet second_person = tags_named("second-person");
  static const TagSet imperative = tags_named("imperative");
  static const TagSet number = tags_of_categories("number");
  static const TagSet gender = tags_of_categories("gender");
  static const TagSet person = tags_of_categories("person");
  static const TagSet non_finite = tags_of_categories("non-finite");
  // Columns of genders beside one of the plural are singular.
  if ((tags & gender).any() && (all_tags_ & number).any() && (all_tags_ & singular).none())
    fill_in(tags, singular);
  if ((tags & imperative).any() && (tags & number).any()) fill_in(tags, second_person);
  // Beside an infinitive with a case, a person is that of the object, as in "darme".
  static const TagSet cases = tags_of_categories("case");
  static const TagSet possession = tags_of_categories("possession");
  if ((tags & non_finite).any() && (tags & cases).any() && (tags & person).any() && (tags & number).any() &&
      (tags & possession).none())
    return tags & ~(person | number);
  // The "1st" of Finnish's first infinitive is no person.
  return (tags & non_finite).any() && (tags & number).none() ? tags & ~person : tags;
}

}  // namespace wikicrawl
