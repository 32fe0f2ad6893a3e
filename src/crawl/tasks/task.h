#pragma once

#include <memory>

#include "crawl/tasks/listing_response.h"
#include "crawl/tasks/page_response.h"
#include "crawl/tasks/robots_task.h"
#include "crawl/tasks/text_task.h"

// The kinds of request that a crawl makes. Each says what to send, and what the response means. interpret()
// uses nothing but the task, so it is safe on any thread.
namespace wikicrawl {

struct PageTask {
  UrlId id = 0;
  PageRequest page;
  bool was_attempted = false;  ///< A worker died or froze while fetching it.
  std::shared_ptr<const PagePipeline> pipeline;

  [[nodiscard]] Request request() const { return page.request(); }
  [[nodiscard]] ClassifiedResponse interpret(Response response, std::int64_t unix_time) const {
    return classify_page(page, std::move(response), unix_time, *pipeline);
  }
};

/// Requests a page that responded well before, to see whether its site still works.
struct ProbeTask {
  PageRequest page;
  std::shared_ptr<const PagePipeline> pipeline;

  [[nodiscard]] Request request() const { return page.request(); }
  [[nodiscard]] ClassifiedResponse interpret(Response response, std::int64_t unix_time) const {
    return classify_page(page, std::move(response), unix_time, *pipeline);
  }
};

struct ListingTask {
  UrlId id = 0;
  ListingRequest listing;

  [[nodiscard]] Request request() const;
  [[nodiscard]] ClassifiedResponse interpret(const Response& response, std::int64_t unix_time) const {
    return classify_listing(listing, response, unix_time);
  }
};

/// One request of a login. The Session reads its response, on the loop's thread.
struct LoginTask {
  Request step;

  [[nodiscard]] Request request() const { return step; }
};

using Task = std::variant<PageTask, ProbeTask, ListingTask, TextTask, RobotsTask, LoginTask>;

Request request_of(const Task& task);
/// Returns the URL that the task is for. For robots.txt, that is the URL that waits for the rules.
const Url& subject_of(const Task& task);
/// Returns the queued URL that the task fetches, or the first of them; else 0.
UrlId queued_url_of(const Task& task);
bool is_for_outside_url(const Task& task);
/// Returns the page that a PageTask or a ProbeTask requests; else null.
const PageRequest* page_of(const Task& task);
/// Returns whether the task keeps to the stricter pace of ListingPacer.
bool follows_api_rules(const Task& task);
/// Returns whether no other request to the site may be open at the same time. That holds for probes, logins
/// and robots.txt, which decide whether the others may go. It also holds for an index or a feed: DokuWiki
/// rewrites its pages' caches for them, and serves a page empty if it reads one meanwhile.
bool must_run_alone(const Task& task);

}  // namespace wikicrawl
