#include "exporting/pages/page_export.h"

#include "exporting/records.h"
#include "text/by_language.h"
#include "text/sentence_breaker.h"

namespace wikicrawl {

std::uint64_t export_pages(const Snapshot& snapshot, PageOptions::Format format, CorpusOptions options,
                           Output& output) {
  options.no_duplicates = format != PageOptions::Format::Jsonl;
  options.as_markdown = format == PageOptions::Format::Markdown;
  ByLanguage<SentenceBreaker> breakers;
  return for_each_corpus_page(snapshot, options, [&](const CorpusPage& each) {
    const Page& page = each.page;
    if (format == PageOptions::Format::Jsonl) {
      Json json = page_json(page);
      if (options.with_sections) json.set("sections", sections_json(each.sections));
      output.write_line(json.compact());
    } else if (format == PageOptions::Format::Sentences) {
      breakers.get(page.lang).split(page.text,
                                    [&](std::string_view sentence) { output.write_line(sentence); });
    } else {
      if (format == PageOptions::Format::Text && before(page.text, "\n") != page.title)
        output.write_line(page.title);
      output.write_line(page.text);
      output.write_line("");
    }
  });
}

}  // namespace wikicrawl
