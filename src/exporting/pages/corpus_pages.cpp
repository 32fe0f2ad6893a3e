#include "exporting/pages/corpus_pages.h"

#include "base/log.h"
#include "base/parallel.h"
#include "corpus/page_selection.h"
#include "engines/wikis.h"
#include "exporting/records.h"
#include "url/percent.h"
#include "views/markdown/pieces.h"

namespace wikicrawl {

CorpusPages::CorpusPages(const Snapshot& snapshot, CorpusOptions options, PageReader::Needs needs)
    : snapshot_(snapshot),
      options_(std::move(options)),
      wikis_(snapshot.crawl().wikis),
      records_(snapshot),
      reader_(snapshot, options_.text,
              options_.as_markdown || options_.with_sections ? PageReader::Needs::Blocks : needs,
              [this](const PageHead& head) { return is_wanted(head); }) {}

bool CorpusPages::is_wanted(const PageHead& head) const {
  if (!is_in_language(head, options_.language) || (options_.no_duplicates && head.text_digest.empty()))
    return false;
  return (!options_.no_duplicates && !options_.text.no_near_duplicates) ||
         !records_.duplicates.original_of(head.id);
}

std::uint64_t CorpusPages::read(const PageReader::Work& work, const PageReader::Take& take) const {
  std::uint64_t count = 0;
  reader_.read(PageReader::Order::ByUrl, core_count(), work,
               [&](const PageHead& head, std::string_view result) {
                 ++count;
                 take(head, result);
               });
  if (count == 0) explain_no_pages();
  return count;
}

void CorpusPages::explain_no_pages() const {
  StringSet languages;
  bool any_in_language = false;
  snapshot_.scan_pages([&](const PageHead& head) {
    languages.insert(head.lang);
    any_in_language |= is_in_language(head, options_.language);
  });
  if (!any_in_language && !options_.language.is_known()) options_.language.reject("lang", {});
  if (any_in_language) log::warn("the filters left no page.");
  if (!any_in_language && !languages.empty())
    log::warn("--lang left no page. The store has {}.", describe_languages(languages));
}

markdown::Style CorpusPages::style_for(const PageHead& head) const {
  markdown::Style style{!options_.no_emphasis};
  if (!options_.links) return style;
  const Url url = require_url(head.url);
  const auto match = find_wiki(wikis_, url);
  style.url_of = [url, wiki = match ? match->wiki : nullptr](std::string_view title) {
    if (wiki != nullptr) return engine_of(*wiki).page_url(*wiki, title);
    return url.resolve("./" + percent_encode(replace_all(title, " ", "_"), "%?")).value_or(url).str();
  };
  return style;
}

std::string CorpusPages::json_of(const PageHead& head, PageView& page,
                                 const std::function<void(const Page&, Json&)>& adjust) const {
  const markdown::Style style = style_for(head);
  Json sections = Json::array();
  for (const PageSection& section :
       options_.with_sections ? std::span(page.sections) : std::span<PageSection>()) {
    const std::string text =
        options_.as_markdown
            ? markdown::join_pieces(page.article, markdown::pieces_of(page.article, section, style))
            : page.text_of(section);
    if (section.level() > 0 || !text.empty())
      sections.push(std::move(Json::object()
                                  .set("heading", page.heading_of(section))
                                  .set("level", section.level())
                                  .set("text", text)));
  }
  Page record = records_.record_of(head, page.article);
  record.text =
      options_.as_markdown ? markdown::write_page(page, style) : std::move(page).take_text().page.text;
  Json json = page_json(record);
  adjust(record, json);
  if (options_.with_sections) json.set("sections", std::move(sections));
  return json.compact();
}

}  // namespace wikicrawl
