#include "exporting/pages/unwanted_parts.h"

#include "base/tables.h"
#include "html/selector.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

TableRow values_of(std::string_view role) {
  TableRow values;
  for (const TableRow& row : read_table("corpus_filters.tsv")) {
    if (row[0] == role) values.insert(values.end(), row.begin() + 1, row.end());
  }
  return values;
}

StringSet names_of(std::string_view role) {
  StringSet names;
  for (const std::string_view name : values_of(role)) names.insert(fold_case(to_nfc(name)));
  return names;
}

bool names_disambiguation(std::string_view name) {
  static const StringSet names = names_of("disambiguation");
  const std::string folded = fold_case(trim(name));
  return names.contains(folded) || folded.ends_with(" disambiguation pages");
}

/// Returns whether the wikitext calls a usual disambiguation template. It serves a source that lacks the
/// template itself.
bool calls_disambiguation_template(std::string_view wikitext) {
  constexpr std::size_t kLongestName = 80;
  while (!(wikitext = after(wikitext, "{{")).empty()) {
    const std::string_view start = wikitext.substr(0, kLongestName);
    const std::string_view name = start.substr(0, start.find_first_of("|}"));
    if (names_disambiguation(name) || name.ends_with(" disambiguation")) return true;
  }
  return false;
}

}  // namespace

bool is_disambiguation(const Page& page, const PageHtml* html) {
  static const html::Selectors marks(values_of("disambiguation-element"));
  const std::string_view title = page.title;
  if (title.ends_with(')') && names_disambiguation(before(title.substr(title.rfind('(') + 1), ")")))
    return true;
  if (std::ranges::any_of(page.categories, names_disambiguation)) return true;
  return html != nullptr &&
         (html->has_disambiguation_switch || calls_disambiguation_template(html->wikitext) ||
          marks.find_in(html->document->root()) != nullptr);
}

void remove_reference_sections(TextSections& sections) {
  static const StringSet headings = names_of("references");
  TextSections kept;
  int removed_level = 0;
  for (TextSection& section : sections) {
    if (section.level <= removed_level) removed_level = 0;
    // A heading of level 1 is a page's title.
    if (removed_level == 0 && section.level > 1 && headings.contains(fold_case(section.heading)))
      removed_level = section.level;
    if (removed_level == 0) kept.push_back(std::move(section));
  }
  sections = std::move(kept);
}

}  // namespace wikicrawl
