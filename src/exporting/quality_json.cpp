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
  Json totals = Json::object();
  std::size_t next_list = 0;
  const auto add = [&](const char* key, const char* detail_key,
                       const std::vector<Quality::Finding>& findings) {
    const Quality::Total& total = quality.totals.at(next_list++);
    totals.set(key, std::move(Json::object().set("findings", total.findings).set("count", total.count)));
    json.set(key, objects_of(findings, [&](const Quality::Finding& finding, Json& item) {
               item.set(detail_key, finding.detail)
                   .set("count", finding.count)
                   .set("pages", finding.pages)
                   .set("example", finding.example_title)
                   .set("example_url", finding.example_url)
                   .set_if_any("example_text", finding.example_text);
             }));
  };
  add("lua_errors", "message", quality.lua_errors);
  add("limits", "message", quality.limits);
  add("missing_templates", "name", quality.missing_templates);
  add("unanswered", "name", quality.unanswered);
  add("unknown_headings", "heading", quality.unknown_headings);
  add("unknown_table_headers", "header", quality.unknown_table_headers);
  add("unread_words", "kind", quality.unread_words);
  add("forms_not_listed", "kind", quality.forms_not_listed);
  add("forms_not_confirmed", "kind", quality.forms_not_confirmed);
  const Quality::TableWords& words = quality.table_words;
  Json counts = Json::object();
  counts.set("forms", words.forms)
      .set("headers", words.headers)
      .set("notes", words.notes)
      .set("pronouns", words.pronouns)
      .set("auxiliaries", words.auxiliaries)
      .set("transliterations", words.transliterations)
      .set("unread", words.unread);
  json.set("table_words", std::move(counts)).set("totals", std::move(totals));
  return json;
}

}  // namespace wikicrawl
