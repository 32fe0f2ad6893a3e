#include "exporting/records.h"
#include "search/backlinks.h"
#include "search/text_search.h"
#include "web/backend.h"
#include "web/routes/indexed.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {

Reply search_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"q", "lang", "limit", "offset"});
  const SearchQuery query{parameters.text("q"), parameters.text("lang"),
                          parameters.count("limit", 10, SearchQuery::kMostResults),
                          parameters.count("offset", 0, SearchQuery::kFurthest)};
  query.check();
  const std::uint64_t unindexed = backend.catch_up(kTextIndex);
  const SystemClock clock;
  const Instant began = clock.now();
  Json json =
      search_json(search(DerivedIndex(backend.store(), kTextIndex), *backend.store().snapshot(), query));
  backend.note_search(clock.now() - began);
  return reply_with(json, unindexed);
}

Reply page_route(Backend& backend, const Parameters& parameters) {
  constexpr std::uint64_t kMostBacklinks = 500;
  parameters.allow_only({"url"});
  if (parameters.text("url").empty()) fail_usage("url is missing. Give a page's URL or title.");
  const std::uint64_t unindexed = backend.catch_up(kLinkIndex);
  const auto snapshot = backend.store().snapshot();
  LinkGraph graph(*snapshot);
  const GraphNode node = node_named(graph, parameters.text("url"));
  const std::optional<PageHead> head = snapshot->page_of(node.id);
  Json entries = Json::array();
  for (const DictionaryEntry& entry : head ? snapshot->entries(*head) : std::vector<DictionaryEntry>{})
    entries.push(entry_json(entry));
  const Backlinks backlinks =
      find_backlinks(DerivedIndex(backend.store(), kLinkIndex), *snapshot, node.id, kMostBacklinks);
  Json json = page_json(head ? snapshot->whole_page(*head) : PageContent{node.url});
  json.set("kind", node.kind_name())
      .set("entries", std::move(entries))
      .set("backlinks", nodes_json(backlinks.pages))
      .set("backlinks_total", backlinks.total);
  return reply_with(json, unindexed);
}

}  // namespace wikicrawl::web
