#include "text/word_rules.h"

#include "text/languages.h"

namespace wikicrawl {
namespace {

const TableRow* find_rule(std::string_view rule, std::string_view language) {
  static const std::vector<TableRow> rows = read_table("word_rules.tsv");
  for (const TableRow& row : rows) {
    if (row[0] == rule && language_matches(language, row[1])) return &row;
  }
  return nullptr;
}

}  // namespace

bool has_word_rule(std::string_view rule, std::string_view language) {
  return find_rule(rule, language) != nullptr;
}

TableRow word_rule(std::string_view rule, std::string_view language) {
  const TableRow* row = find_rule(rule, language);
  return row == nullptr ? TableRow{} : TableRow(row->begin() + 2, row->end());
}

}  // namespace wikicrawl
