#pragma once

#include "crawl/tasks/classified_response.h"
#include "engines/engine.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// A request for one of a listing's URLs, with what is needed to read its response.
struct ListingRequest {
  Url url;
  ListingKind kind = ListingKind::None;
  Wikis wikis;
  ScopeSettings scope;
  std::string agent;
  std::int64_t since = 0;  ///< The wiki's time up to which its changes are known.
  bool lists_all_pages = false;
  bool keeps_templates = false;
  bool fetches_wikitext = false;
};

/// Interprets the response to a listing's request. Safe on any thread. An error that a retry would not change
/// is Final: it fails the listing, and does not count against the site.
ClassifiedResponse classify_listing(const ListingRequest& request, const Response& response,
                                    std::int64_t unix_time);

/// Interprets the response to any request to an API, whose body `read` parses.
ClassifiedResponse classify_api_response(const Url& url, const Response& response, std::int64_t unix_time,
                                         const std::function<ListingReply(std::string_view body)>& read);

}  // namespace wikicrawl
