#include "crawl/tasks/task.h"

#include "engines/sitemap.h"
#include "url/host.h"

namespace wikicrawl {

Request ListingTask::request() const { return {.url = listing.url, .max_bytes = kMaxSitemapBytes}; }

Request request_of(const Task& task) {
  return std::visit([](const auto& typed) { return typed.request(); }, task);
}

const PageRequest* page_of(const Task& task) {
  if (const auto* page = std::get_if<PageTask>(&task)) return &page->page;
  const auto* probe = std::get_if<ProbeTask>(&task);
  return probe != nullptr ? &probe->page : nullptr;
}

bool follows_api_rules(const Task& task) {
  // On loopback, pages come as fast as --min-interval allows, whichever way they come.
  if (const PageRequest* page = page_of(task))
    return (page->api || page->is_api_start()) && !is_loopback(page->url.host);
  return std::holds_alternative<ListingTask>(task) || std::holds_alternative<TextTask>(task);
}

bool must_run_alone(const Task& task) {
  const auto* listing = std::get_if<ListingTask>(&task);
  return queued_url_of(task) == 0 || (listing != nullptr && listing->listing.kind == ListingKind::View);
}

const Url& subject_of(const Task& task) {
  if (const PageRequest* page = page_of(task)) return page->url;
  if (const auto* login = std::get_if<LoginTask>(&task)) return login->step.url;
  if (const auto* listing = std::get_if<ListingTask>(&task)) return listing->listing.url;
  if (const auto* texts = std::get_if<TextTask>(&task)) return texts->subject;
  return std::get<RobotsTask>(task).subject;
}

UrlId queued_url_of(const Task& task) {
  if (const auto* page = std::get_if<PageTask>(&task)) return page->id;
  if (const auto* texts = std::get_if<TextTask>(&task)) return texts->pages.front().id;
  const auto* listing = std::get_if<ListingTask>(&task);
  return listing != nullptr ? listing->id : 0;
}

bool is_for_outside_url(const Task& task) {
  if (const auto* page = std::get_if<PageTask>(&task)) return page->page.is_outside;
  const auto* robots = std::get_if<RobotsTask>(&task);
  return robots != nullptr && robots->is_outside;
}

}  // namespace wikicrawl
