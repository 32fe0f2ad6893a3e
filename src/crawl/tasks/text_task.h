#pragma once

#include <memory>

#include "crawl/tasks/classified_response.h"
#include "ingest/page_pipeline.h"

namespace wikicrawl {

/// One request to a wiki's API for the wikitext of several queued pages.
struct TextTask {
  struct Page {
    UrlId id = 0;
    std::string url;
    std::string title;
    bool is_wanted = true;  ///< False for a page that a crawl would only read for its links.
    bool is_text_request = false;
  };

  Wiki wiki;
  Url subject;  ///< The first page's.
  std::vector<Page> pages;
  std::shared_ptr<const PagePipeline> pipeline;

  [[nodiscard]] Request request() const;
  [[nodiscard]] ClassifiedResponse interpret(const Response& response, std::int64_t unix_time) const;
};

}  // namespace wikicrawl
