#include "extract/wikitext/reader.h"

#include "base/error.h"
#include "engines/engines.h"
#include "engines/mediawiki/titles.h"
#include "extract/dictionary/conjugation_page.h"
#include "extract/disambiguation.h"
#include "extract/extractor.h"
#include "text/unicode.h"

namespace wikicrawl {

WikitextReader::WikitextReader(Wiki wiki, const std::string& only_lang,
                               std::unique_ptr<PageRenderer> renderer)
    : wiki_(std::move(wiki)), language_(only_lang), renderer_(std::move(renderer)) {}

WikitextReader::WikitextReader(const Wiki& wiki, RenderSource source)
    : wiki_(wiki),
      language_(source.only_lang),
      renderer_(std::make_unique<LocalRenderer>(wiki, std::move(source))) {}

Article WikitextReader::read(const WikitextPage& source) {
  wikitext::RenderedPage rendered = renderer_->render(source);
  const html::Document document(std::move(rendered.html));

  Article article;
  PageContent& page = article.page;
  page.url = mediawiki::url_of(wiki().layout, source.title);
  page.title = printable(rendered.title.empty() ? source.title : rendered.title);
  page.lang = wiki().language;
  page.namespace_id = mediawiki::namespace_of(wiki(), source.title);
  for (const std::string& name : rendered.categories) add_once(page.categories, printable(name));
  page.licence = wiki().licence;
  page.source = Provenance::Dump;
  article.linked_titles = std::move(rendered.linked_titles);
  article.render_problems = std::move(rendered.problems);
  article.render_reads = std::move(rendered.reads);
  article.data_reads = std::move(rendered.data_reads);
  article.render_inputs = rendered.inputs;
  article.is_degraded = rendered.is_degraded;
  for (const auto& [title, namespace_id] : rendered.unknown_pages)
    article.wanted_texts.push_back(mediawiki::text_request_url(wiki(), namespace_id, title));
  article.lacks_shared_data = rendered.lacks_shared_data;
  read_content(document.root(), mediawiki_engine(), wiki().layout.base, wiki().is_wiktionary, article);
  article.structure.is_disambiguation =
      !wiki().is_wiktionary && (rendered.is_disambiguation || calls_disambiguation_template(source.text) ||
                                is_disambiguation(page, document.root()));
  if (edition_ != nullptr) add_conjugation_pages(source, article);
  return article;
}

void WikitextReader::add_conjugation_pages(const WikitextPage& source, Article& article) {
  constexpr std::size_t kMostPages = 30;
  Strings titles;
  for (const Entry& entry : article.entries) {
    if (language_.matches(entry) && titles.size() < kMostPages)
      add_once(titles, conjugation_page_of(entry, *edition_));
  }
  for (const std::string& title : titles) {
    wikitext::RenderedPage rendered = renderer_->render(
        {fmt::format("{{{{#ifexist:{0}|{{{{:{0}}}}}}}}}", title), title, source.revision, source.time});
    article.is_degraded |= rendered.is_degraded;
    std::ranges::move(rendered.problems, std::back_inserter(article.render_problems));
    article.render_inputs = std::min(article.render_inputs, rendered.inputs);
    std::ranges::copy(rendered.reads, std::back_inserter(article.render_reads));
    article.data_reads.add(rendered.data_reads);
    Article other{.page = {.title = title}};
    read_conjugation_page(html::Document(std::move(rendered.html)).root(), *edition_, other);
    for (const Supplement& supplement : other.supplements) add_supplement(supplement, article.entries);
  }
  if (!titles.empty()) article.render_reads = without_repeats(std::move(article.render_reads));
}

}  // namespace wikicrawl
