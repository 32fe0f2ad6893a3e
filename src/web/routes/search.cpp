#include "exporting/records.h"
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

}  // namespace wikicrawl::web
