#include "engines/page_parts.h"

#include "base/tables.h"

namespace wikicrawl {
namespace {

TableRow selectors_for(std::string_view role) {
  TableRow selectors;
  for (const TableRow& row : read_table("page_parts.tsv")) {
    if (row[0] == role) selectors.insert(selectors.end(), row.begin() + 1, row.end());
  }
  return selectors;
}

}  // namespace

html::Selectors any_selector_for(std::string_view role) { return html::Selectors(selectors_for(role)); }

std::vector<html::Selectors> each_selector_for(std::string_view role) {
  std::vector<html::Selectors> each;
  for (const std::string_view& selector : selectors_for(role)) each.emplace_back(std::span(&selector, 1));
  return each;
}

}  // namespace wikicrawl
