#include "exporting/quality_json.h"

namespace wikicrawl {

Json quality_json(const Quality& quality) {
  Json json = Json::object();
  json.set("wikitext_pages", quality.state.pages)
      .set("unrendered_pages", quality.state.unrendered())
      .set("failed_pages", quality.failed_pages)
      .set("render_errors", quality.state.errors)
      .set("dictionary_pages", quality.census.pages)
      .set("pages_without_entry", quality.census.without_entry)
      .set("page_without_entry_example", Json::or_null(quality.census.example_title))
      .set("page_without_entry_example_url", Json::or_null(quality.census.example_url))
      .set("entries_without_sense", quality.entries_without_sense.count)
      .set("entry_without_sense_example", Json::or_null(quality.entries_without_sense.example_title))
      .set("entry_without_sense_example_url", Json::or_null(quality.entries_without_sense.example_url));
  for (std::size_t kind = 0; kind < kFindingKinds.size(); ++kind) {
    Json list = Json::array();
    for (const Quality::Finding& finding : quality.findings.at(kind)) {
      list.push(std::move(Json::object()
                              .set(kFindingKinds.at(kind).detail_key, finding.detail)
                              .set("count", finding.count)
                              .set("pages", finding.pages)
                              .set("example", finding.example_title)
                              .set("example_url", finding.example_url)));
    }
    json.set(kFindingKinds.at(kind).key, std::move(list));
  }
  return json;
}

}  // namespace wikicrawl
