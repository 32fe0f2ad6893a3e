#include "support/random_wiki.h"

#include <fmt/format.h>

namespace wikicrawl::testing {

RandomWiki::RandomWiki(std::string site_origin, std::mt19937& random)
    : origin(std::move(site_origin)), random_(random) {
  if (below(4) == 0) crawl_delay = static_cast<double>(1 + below(90));
  for (auto count = 1 + below(24); count > 0; --count) add_page();
}

void RandomWiki::add_page() {
  const std::size_t dice = below(20);
  const std::string title = (dice == 0 ? "closed" : "p") + std::to_string(titles_.size());
  // Some pages stay without a link to them, and some links without a page.
  for (auto count = below(4); count > 0; --count) {
    const auto parent = pages_.find(below(3) == 0 ? "start" : any_title());
    if (parent == pages_.end() || parent->second.kind != Page::Kind::Article) continue;
    parent->second.links.push_back(title);
    ++parent->second.revision;
  }
  Page page;
  for (auto count = below(4); count > 0; --count) page.links.push_back(any_title());
  if (dice == 1) page = {Page::Kind::Broken};
  if (dice == 2 || dice == 3) page = {Page::Kind::Moved, 1, {any_title()}};
  if (dice == 4) page = {Page::Kind::Alias, 1, {"start"}};
  titles_.push_back(title);
  if (dice != 5 && dice != 6) pages_[title] = page;
}

void RandomWiki::change() {
  for (auto count = below(6); count > 0; --count) {
    const auto page = pages_.find(any_title());
    if (page == pages_.end() || page->second.kind != Page::Kind::Article) continue;
    ++page->second.revision;
    page->second.links.push_back(any_title());
    if (page->first != "start" && below(3) == 0) pages_.erase(page);
  }
  for (auto count = below(4); count > 0; --count) add_page();
}

std::string RandomWiki::text_of(const std::string& title) const {
  return fmt::format("{} in revision {}.", title, pages_.at(title).revision);
}

Reply RandomWiki::serve(const Url& url) const {
  if (url.path == "/robots.txt")
    return {200, fmt::format("User-agent: *\nDisallow: /wiki/closed\nCrawl-delay: {}", crawl_delay)};
  const std::string asked(after(url.path, "/wiki/"));
  const auto found = pages_.find(asked);
  if (found == pages_.end()) return no_such_page();
  const Page::Kind kind = found->second.kind;
  if (kind == Page::Kind::Broken) return {500};
  if (kind == Page::Kind::Moved) return redirect_to(wiki_path(found->second.links[0]));
  const std::string title = kind == Page::Kind::Alias ? found->second.links[0] : asked;
  const Page& page = pages_.at(title);
  std::string content = text_of(title) + wiki_links(page.links);
  for (const std::string& link : title == "start" ? outside_links : Strings{})
    content += fmt::format(R"(<a href="{}"></a>)", link);
  return {200, WikiPage{title, content, 0, "en", title == asked ? "" : asked, "", page.revision}.html()};
}

Strings RandomWiki::expected_corpus() {
  Strings lines;
  for (Strings open(reached_.begin(), reached_.end()); !open.empty();) {
    const auto page = pages_.find(open.back());
    open.pop_back();
    if (page == pages_.end() || page->first.starts_with("closed")) continue;
    if (page->second.kind == Page::Kind::Article)
      lines.push_back(origin + wiki_path(page->first) + " " + text_of(page->first));
    for (const std::string& link : page->second.links) {
      if (reached_.insert(link).second) open.push_back(link);
    }
  }
  return lines;
}

std::size_t RandomWiki::expected_failures() const {
  return static_cast<std::size_t>(std::ranges::count_if(pages_, [&](const auto& page) {
    return page.second.kind == Page::Kind::Broken && reached_.contains(page.first);
  }));
}

}  // namespace wikicrawl::testing
