#pragma once

#include "crawl/tasks/classified_response.h"
#include "engines/engines.h"
#include "engines/login.h"
#include "ingest/page_pipeline.h"

namespace wikicrawl {

/// A request for a page, with what is needed to classify its response.
struct PageRequest {
  Url url;
  bool is_start = false;
  bool expects_wiki = false;
  std::uint32_t times_put_back = 0;
  std::vector<int> named_namespaces;  ///< As in Document.
  Strings validators;                 ///< Headers that make it conditional.
  bool is_outside = false;
  bool was_open_to_login = false;  ///< As in Document.
  std::string variant{};
  std::optional<Url> through{};          ///< The URL to request, if that is not the page's own.
  std::shared_ptr<const PageApi> api{};  ///< Set if that URL is the API's.

  /// Returns whether it is a start URL that names an API. Such a request only learns which wiki the API
  /// belongs to.
  [[nodiscard]] bool is_api_start() const { return is_start && mediawiki_engine().looks_like_api(url); }
  [[nodiscard]] Request request() const;
};

/// Returns whether the response has a page to parse, which is too slow for the crawl loop's thread.
bool needs_parsing(const Response& response);

/// Interprets the response to a page's request. Safe on any thread. `unix_time` is when the request was sent.
ClassifiedResponse classify_page(const PageRequest& request, Response response, std::int64_t unix_time,
                                 const PagePipeline& pipeline);

}  // namespace wikicrawl
