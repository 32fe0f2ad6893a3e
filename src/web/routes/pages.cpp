#include "exporting/records.h"
#include "search/backlinks.h"
#include "search/word_lookup.h"
#include "text/unicode.h"
#include "web/backend.h"
#include "web/routes/indexed.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {
namespace {

Json entries_json(const std::vector<Entry>& entries) {
  Json list = Json::array();
  for (const Entry& entry : entries) list.push(entry_json(entry));
  return list;
}

/// For a URL of the crawl's own sites that has no page.
const char* kind_without_page(const UrlRecord& record) {
  if (record.state == UrlState::Queued) return "queued";
  return record.state == UrlState::Skipped  ? "skipped"
         : record.state == UrlState::Failed ? "failed"
         : record.state == UrlState::Gone   ? "gone"
                                            : "missing";
}

}  // namespace

Reply page_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"url", "limit", "offset"});
  if (parameters.text("url").empty()) fail_option("url", "is missing", "Give a page's URL or title.");
  const std::uint64_t limit = parameters.count("limit", 500, 1000);
  const std::uint64_t offset = parameters.count("offset", 0, INT32_MAX);
  const bool has_entries = backend.store().snapshot()->counters().dictionary_pages > 0;
  const std::uint64_t unindexed =
      std::max(backend.catch_up(kLinkIndex), has_entries ? backend.catch_up(kEntryIndex) : 0);

  const auto snapshot = backend.store().snapshot();
  LinkGraph graph(*snapshot);
  const UrlRecord record = snapshot->resolve_redirects(graph.find(parameters.text("url")));
  const GraphNode node = graph.node(record.id);
  const std::optional<PageHead> head = snapshot->page_of(record.id);
  const BacklinkNodes backlinks =
      find_backlinks(DerivedIndex(backend.store(), kLinkIndex), *snapshot, record.id, limit, offset);
  Json json = page_json(to_public(head ? snapshot->whole_page(*head) : PageContent{record.url}));
  json.set("kind", node.id != 0 ? node.kind_name() : kind_without_page(record))
      .set("reason", Json::or_null(record.reason))
      .set("entries",
           head ? entries_json(whole_entries(DerivedIndex(backend.store(), kEntryIndex), *snapshot, *head))
                : Json::array())
      .set("links", linked_pages_json(to_public(head ? graph.targets_of(*head) : std::vector<GraphNode>{})))
      .set("backlinks", linked_pages_json(to_public(backlinks.pages)))
      .set("backlinks_total", backlinks.total);
  return reply_with(json, unindexed);
}

Reply entry_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"word", "lang"});
  const std::string word = to_nfc(trim(parameters.text("word")));
  if (word.empty()) fail_option("word", "is missing", "Give a headword or one of its forms.");
  const std::uint64_t unindexed = backend.catch_up(kEntryIndex);
  const WordLookup found =
      look_up_word(DerivedIndex(backend.store(), kEntryIndex), *backend.store().snapshot(), word,
                   LanguageChoice(parameters.text("lang")));
  Json lemmas = Json::array();
  for (const Entry& lemma : found.lemmas)
    lemmas.push(std::move(entry_json(lemma).set("form_tags", tags_as_form(lemma, word))));
  Json json = Json::object();
  json.set("word", word).set("entries", entries_json(found.entries)).set("lemmas", std::move(lemmas));
  return reply_with(json, unindexed);
}

}  // namespace wikicrawl::web
