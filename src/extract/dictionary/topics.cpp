#include "extract/dictionary/topics.h"

#include "base/tables.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Returns the row of the topic that has this name, or null.
const TableRow* find_topic(std::string_view name) {
  static const std::vector<TableRow> rows = read_table("topics.tsv");
  static const auto by_name = [] {
    StringMap<const TableRow*> all;
    for (const TableRow& row : rows) {
      all[fold_case(row[0])] = all[fold_case(replace_all(row[0], "-", " "))] = &row;
      for (const std::string_view other : std::span(row).subspan(2)) all[fold_case(other)] = &row;
    }
    return all;
  }();
  const auto found = by_name.find(fold_case(name));
  return found == by_name.end() ? nullptr : found->second;
}

void add_topic(std::string_view name, Strings& topics) {
  const TableRow* row = find_topic(name);
  if (row == nullptr || has(topics, (*row)[0])) return;
  topics.emplace_back((*row)[0]);
  for (const std::string_view wider : tokens((*row)[1], ",")) add_topic(wider, topics);
}

}  // namespace

Strings topics_of(const Sense& sense) {
  constexpr std::size_t kLongestLead = 80;
  Strings topics;
  for (const std::string& label : sense.labels) add_topic(label, topics);
  // A label without an English name stays at the start of the gloss.
  const std::string_view start = std::string_view(sense.gloss).substr(0, kLongestLead);
  if (const std::size_t end = start.find(start.starts_with('(') ? ") " : ": ");
      end != std::string_view::npos) {
    for (const std::string_view name : tokens(start.substr(0, end), "(,;")) add_topic(name, topics);
  }
  std::ranges::sort(topics);
  return topics;
}

bool is_topic(std::string_view label) { return find_topic(label) != nullptr; }

}  // namespace wikicrawl
