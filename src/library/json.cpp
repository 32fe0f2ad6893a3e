#include "wikicrawl/json.h"

#include "exporting/quality_json.h"
#include "exporting/records.h"

namespace wikicrawl {

std::string to_json(const Page& value) { return page_json(value).compact(); }
std::string to_json(const Entry& value) { return entry_json(value).compact(); }
std::string to_json(const Extraction& value) { return extraction_json(value).compact(); }
std::string to_json(const CorpusStatus& value) { return status_json(value).compact(); }
std::string to_json(const Failure& value) { return failure_json(value).compact(); }
std::string to_json(const Quality& value) { return quality_json(value).compact(); }
std::string to_json(const SearchResult& value) { return search_json(value).compact(); }
std::string to_json(const std::vector<LinkedPage>& value) { return linked_pages_json(value).compact(); }

std::string to_json(const Verdict& value) {
  return Json::object()
      .set("word", value.word)
      .set("listed", value.is_listed)
      .set("removed_by", Json::or_null(value.removed_by))
      .set("why", value.describe())
      .compact();
}

std::string to_json(const Explanation& value) {
  Json json = Json::object();
  json.set("url", value.url)
      .set("allowed", value.allowed)
      .set("reason", value.reason)
      .set("robots", value.robots)
      .set("state", value.state)
      .set("history", value.history)
      .set("depth", value.depth)
      .set("linked_from", Json::or_null(value.linked_from))
      .set("redirects_to", Json::or_null(value.redirects_to));
  return json.compact();
}

}  // namespace wikicrawl
