#include "extract/disambiguation.h"

#include "base/tables.h"
#include "engines/page_parts.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

bool names_disambiguation(std::string_view name) {
  static const StringSet names = [] {
    StringSet all;
    for (const TableRow& row : read_table("disambiguation.tsv")) {
      for (const std::string_view each : row) all.insert(fold_case(to_nfc(each)));
    }
    return all;
  }();
  const std::string folded = fold_case(trim(name));
  return names.contains(folded) || folded.ends_with(" disambiguation pages");
}

}  // namespace

bool is_disambiguation(const PageContent& page, const html::Node& root) {
  static const html::Selectors marks = any_selector_for("disambiguation");
  const std::string_view title = page.title;
  return (title.ends_with(')') && names_disambiguation(before(title.substr(title.rfind('(') + 1), ")"))) ||
         std::ranges::any_of(page.categories, names_disambiguation) || marks.find_in(root) != nullptr;
}

bool calls_disambiguation_template(std::string_view wikitext) {
  constexpr std::size_t kLongestName = 80;
  while (!(wikitext = after(wikitext, "{{")).empty()) {
    const std::string_view start = wikitext.substr(0, kLongestName);
    const std::string_view name = start.substr(0, start.find_first_of("|}"));
    if (names_disambiguation(name) || name.ends_with(" disambiguation")) return true;
  }
  return false;
}

}  // namespace wikicrawl
