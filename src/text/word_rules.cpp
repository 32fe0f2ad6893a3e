#include "text/word_rules.h"

#include "text/languages.h"
#include "text/unicode.h"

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

std::string commonly_spelt(std::string_view word, std::string_view language) {
  const TableRow letters = word_rule("also-spelt", language);
  if (letters.empty()) return std::string(word);
  return replace_all(replace_all(word, letters[0], letters[1]), capitalised(letters[0]),
                     capitalised(letters[1]));
}

}  // namespace wikicrawl
