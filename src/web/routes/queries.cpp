#include "base/error.h"
#include "options/search_options.h"
#include "text/unicode.h"
#include "web/backend.h"
#include "web/routes/routes.h"
#include "wikicrawl/json.h"

namespace wikicrawl::web {
namespace {

Json json_of(const auto& value) { return Json::parse(to_json(value)); }

Json entries_json(const std::vector<Entry>& entries) {
  Json list = Json::array();
  for (const Entry& entry : entries) list.push(json_of(entry));
  return list;
}

/// Adds what the page needs to show the entries: which of their words can be looked up, and the order of
/// tags.
void add_entry_aids(const Corpus& corpus, const std::vector<Entry>& entries, Json& json) {
  json.set(
      "words_with_entries",
      objects_of(corpus.words_with_entries(entries), [](const Translation& each, Json& item) {
        item.set("lang_code", Json::or_null(each.lang_code)).set("lang", each.lang).set("word", each.word);
      }));
  json.set("tag_order", entries.empty() ? Strings{} : tags_in_reading_order());
}

/// Adds how many pages the index lacks. The reply may be cached only if it lacks none.
Reply indexed_reply(Json& json, std::uint64_t unindexed) {
  Reply reply = json_reply(json.set("unindexed", unindexed));
  reply.is_final = unindexed == 0;
  return reply;
}

}  // namespace

Reply search_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"q", "lang", "limit", "offset"});
  const SearchOptions options = read_options(search_options(), parameters.arguments());
  const std::uint64_t unindexed = backend.catch_up(Index::Text);
  const SystemClock clock;
  const Instant began = clock.now();
  Json json = json_of(backend.corpus().search(parameters.text("q"), options));
  backend.note_search(clock.now() - began);
  return indexed_reply(json, unindexed);
}

Reply page_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"url", "limit", "offset"});
  if (parameters.text("url").empty()) fail_option("url", "is missing", "Give a page's URL or title.");
  const Slice slice{parameters.count("offset", 0, INT32_MAX), parameters.count("limit", 500, 1000)};
  const bool has_entries = backend.corpus().status().dictionary_pages > 0;
  const std::uint64_t unindexed =
      std::max(backend.catch_up(Index::Links), has_entries ? backend.catch_up(Index::Entries) : 0);
  const PageDetails details = backend.corpus().page(parameters.text("url"), slice);
  Json json = json_of(details.page);
  json.set("kind", details.kind)
      .set("reason", Json::or_null(details.reason))
      .set("entries", entries_json(details.entries))
      .set("links", json_of(details.links))
      .set("backlinks", json_of(details.backlinks.pages))
      .set("backlinks_total", details.backlinks.total)
      .set("degraded", details.is_degraded)
      .set("quality", json_of(details.quality));
  add_entry_aids(backend.corpus(), details.entries, json);
  return indexed_reply(json, unindexed);
}

Reply entry_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"word", "lang"});
  const std::string word = to_nfc(trim(parameters.text("word")));
  const std::uint64_t unindexed = backend.catch_up(Index::Entries);
  WordLookup found = backend.corpus().lookup(word, parameters.text("lang"));
  Json lemmas = Json::array();
  for (const Entry& lemma : found.lemmas)
    lemmas.push(std::move(json_of(lemma).set("form_tags", tags_as_form(lemma, word))));
  Json json = Json::object();
  json.set("word", word)
      .set("entries", entries_json(found.entries))
      .set("lemmas", std::move(lemmas))
      .set("suggestions", found.suggestions)
      .set("degraded_pages", found.degraded_pages);
  std::ranges::move(found.lemmas, std::back_inserter(found.entries));
  add_entry_aids(backend.corpus(), found.entries, json);
  return indexed_reply(json, unindexed);
}

Reply graph_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"url", "depth", "limit"});
  const GraphQuery query{parameters.text("url"), parameters.count("depth", 1, 10),
                         parameters.count("limit", 4000, 10'000)};
  const std::uint64_t unindexed = query.centre.empty() ? 0 : backend.catch_up(Index::Links);
  const Graph graph = backend.corpus().graph(query);
  Json links = Json::array();
  for (const auto& [source, target] : graph.links) links.push(std::vector{source, target});
  Json json = Json::object();
  json.set("nodes", json_of(graph.nodes))
      .set("links", std::move(links))
      .set("more_nodes", graph.more_nodes)
      .set("more_links", graph.more_links);
  return indexed_reply(json, unindexed);
}

}  // namespace wikicrawl::web
