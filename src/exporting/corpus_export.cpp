#include "exporting/corpus_export.h"

#include "corpus/page_selection.h"
#include "exporting/records.h"
#include "store/record_format.h"

namespace wikicrawl {

std::uint64_t export_pages(const Snapshot& snapshot, PageFormat format, const LanguageChoice& language,
                           Output& output) {
  std::uint64_t count = 0;
  snapshot.for_each_page([&](const PageHead& head) {
    if (!is_in_language(head, language)) return;
    const PageContent page = snapshot.whole_page(head);
    if (format == PageFormat::Text && (page.duplicate_of || page.text.empty())) return;
    ++count;
    if (format == PageFormat::JsonLines) {
      output.write_line(page_json(page).compact());
      return;
    }
    if (before(page.text, "\n") != page.title) output.write_line(page.title);
    output.write_line(page.text);
    output.write_line("");
  });
  if (count == 0 && !language.is_known()) language.reject("--lang", {});
  return count;
}

}  // namespace wikicrawl
