#include "exporting/quality_json.h"

namespace wikicrawl {

Json quality_json(const Quality& quality) {
  Json json = Json::object();
  json.set("wikitext_pages", quality.wikitext_pages)
      .set("unrendered_pages", quality.unrendered_pages)
      .set("failed_pages", quality.failed_pages)
      .set("render_errors", quality.render_errors)
      .set("dictionary_pages", quality.dictionary_pages)
      .set("pages_without_entry", quality.pages_without_entry.count)
      .set("page_without_entry_example", Json::or_null(quality.pages_without_entry.example_title))
      .set("page_without_entry_example_url", Json::or_null(quality.pages_without_entry.example_url))
      .set("entries_without_sense", quality.entries_without_sense.count)
      .set("entry_without_sense_example", Json::or_null(quality.entries_without_sense.example_title))
      .set("entry_without_sense_example_url", Json::or_null(quality.entries_without_sense.example_url));
  const auto add = [&](const char* key, const char* detail_key,
                       const std::vector<Quality::Finding>& findings) {
    json.set(key, objects_of(findings, [&](const Quality::Finding& finding, Json& item) {
               item.set(detail_key, finding.detail)
                   .set("count", finding.count)
                   .set("pages", finding.pages)
                   .set("example", finding.example_title)
                   .set("example_url", finding.example_url);
             }));
  };
  add("lua_errors", "message", quality.lua_errors);
  add("limits", "message", quality.limits);
  add("missing_templates", "name", quality.missing_templates);
  add("unanswered", "name", quality.unanswered);
  add("unknown_headings", "heading", quality.unknown_headings);
  add("unknown_table_headers", "header", quality.unknown_table_headers);
  return json;
}

}  // namespace wikicrawl
