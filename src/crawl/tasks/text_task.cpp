#include "crawl/tasks/text_task.h"

#include "crawl/tasks/listing_response.h"
#include "engines/engines.h"
#include "ingest/page_checks.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

FetchResult extract(const TextTask& task, const TextTask::Page& page, const ApiPage& text) {
  Ingested ingested = task.pipeline->process({.url = page.url,
                                              .body = Wikitext{text.page.text},
                                              .provenance = Provenance::Wikitext,
                                              .fetched_at = text.page.time,
                                              .revision = text.page.revision,
                                              .wiki = &task.wiki,
                                              .title = text.page.title,
                                              .ids = text.ids});
  auto* fetched = std::get_if<Fetched>(&ingested.result);
  if (fetched == nullptr) return std::move(ingested.result);
  if (fetched->page() == nullptr && text.namespace_id == 0)
    fetched->raw = pack_raw_page(task.wiki, 0, text.page);
  return std::move(*fetched);
}

FetchResult undated_result_for(const TextTask& task, const TextTask::Page& page,
                               const std::vector<ApiPage>& texts) {
  const auto text = std::ranges::find(texts, page.title, &ApiPage::asked_title);
  if (text == texts.end() || text->state == ApiPage::State::Postponed) {
    // A response is cut at a size, so the next request has fewer pages.
    const std::string reason = "the API's response lacks its text";
    return task.pages.size() > 1 ? FetchResult(Deferred{reason}) : Failed{reason};
  }
  if (text->state == ApiPage::State::Hidden) return Failed{"the wiki withholds its text", true};
  if (page.is_text_request) {
    return Fetched{.revision = text->page.revision,
                   .raw = text->state == ApiPage::State::Given
                              ? pack_raw_page(task.wiki, text->namespace_id, text->page)
                              : raw_page_place(task.wiki, text->namespace_id, text->page.title)};
  }
  if (text->state == ApiPage::State::Missing) return Gone{"the wiki has no such page", true};
  if (engine_of(task.wiki).page_url(task.wiki, text->page.title) != page.url)
    return redirect_to(task.wiki, text->page.title, 0);
  if (!text->page.redirect.empty()) return redirect_to(task.wiki, text->page.redirect, text->page.revision);
  if (!page.is_wanted)
    return Fetched{.content = Skip{SkipReason::LinksOnly, "it is in a namespace that is left out"},
                   .revision = text->page.revision};
  return extract(task, page, *text);
}

FetchResult result_for(const TextTask& task, const TextTask::Page& page, const std::vector<ApiPage>& texts) {
  FetchResult result = undated_result_for(task, page, texts);
  const auto edited_at = [&] {
    return std::ranges::find(texts, page.title, &ApiPage::asked_title)->page.time;
  };
  if (auto* fetched = std::get_if<Fetched>(&result)) fetched->edited_at = edited_at();
  if (auto* redirect = std::get_if<Redirected>(&result)) redirect->edited_at = edited_at();
  return result;
}

}  // namespace

Request TextTask::request() const {
  Strings titles;
  for (const Page& page : pages) titles.push_back(page.title);
  return engine_of(wiki).text_api()->text_request(wiki, titles);
}

ClassifiedResponse TextTask::interpret(const Response& response, std::int64_t unix_time) const {
  ClassifiedResponse classified = classify_api_response(
      subject, response, unix_time,
      [&](std::string_view body) { return engine_of(wiki).text_api()->read_texts(body); });
  if (!classified.is_usable()) return classified;
  const std::vector<ApiPage> texts = std::move(std::get<Listed>(classified.result).batch.texts);
  classified.result = result_for(*this, pages.front(), texts);
  for (const Page& page : std::span(pages).subspan(1))
    classified.further_results.push_back(result_for(*this, page, texts));
  return classified;
}

}  // namespace wikicrawl
