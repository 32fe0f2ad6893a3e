#include "support/api_wiki.h"

#include <fmt/format.h>

namespace wikicrawl::testing {
namespace {

std::string text_of(int revision) { return fmt::format("Revision {}.", revision); }

}  // namespace

ApiWiki::ApiWiki(World& world) : world_(world) {
  edit("start");
  for (int i = 0; i < 8; ++i) edit(fmt::format("p{}", i));
  world.pass(3600);
  world.override = [this](const Url& url) {
    return (fault ? fault(url) : std::nullopt).value_or(serve(url));
  };
}

void ApiWiki::edit(const std::string& title) {
  pages_[title] = {++last_revision_, world_.unix_time()};
  changes_.push_back({world_.unix_time(), "recentchanges",
                      fmt::format(R"("title":"{}","revid":{})", title, last_revision_)});
}

void ApiWiki::log(const std::string& type, const std::string& title, const std::string& target) {
  changes_.push_back(
      {world_.unix_time(), "logevents",
       fmt::format(R"("title":"{}","type":"{}","action":"{}","params":{{"target_title":"{}"}})", title,
                   type == "move" ? type : "delete", type, target)});
}

void ApiWiki::remove(const std::string& title) {
  deleted_.insert(pages_.extract(title));
  log("delete", title);
}

void ApiWiki::restore(const std::string& title) {
  pages_.insert(deleted_.extract(title)).position->second.touched = world_.unix_time();
  log("restore", title);
}

void ApiWiki::move(const std::string& from, const std::string& to, bool leave_redirect) {
  pages_[to] = {++last_revision_, world_.unix_time()};
  pages_.erase(from);
  if (leave_redirect) pages_[from] = {++last_revision_, world_.unix_time(), to};
  log("move", from, to);
}

std::string ApiWiki::dump() const {
  std::string xml =
      R"(<mediawiki xml:lang="en"><siteinfo><base>https://wiki.test/wiki/start</base></siteinfo>)";
  for (const auto& [title, page] : pages_) {
    xml += fmt::format(
        "<page><title>{}</title><revision><id>{}</id><timestamp>{}</timestamp><text>{}</text></revision></"
        "page>",
        title, page.revision, iso_time(page.touched),
        page.redirect.empty() ? text_of(page.revision) : "#REDIRECT [[" + page.redirect + "]]");
  }
  return xml + "</mediawiki>";
}

Strings ApiWiki::truth() const {
  Strings lines;
  for (const auto& [title, page] : pages_) {
    if (page.redirect.empty()) lines.push_back(title + " " + text_of(page.revision));
  }
  return lines;
}

Strings ApiWiki::stored() const {
  Strings lines;
  const auto snapshot = world_.read()->snapshot();
  snapshot->for_each_page(
      [&](const PageHead& head) { lines.push_back(head.title + " " + snapshot->article(head).page.text); });
  return lines;
}

Reply ApiWiki::serve(const Url& url) const {
  if (url.path == "/robots.txt") return {200, robots};
  if (url.path == "/w/api.php") return serve_api(url);
  if (url.path == "/sitemap.xml") {
    std::string xml = "<urlset>";
    for (const auto& [title, page] : pages_) {
      xml += fmt::format("<url><loc>https://wiki.test/wiki/{}</loc><lastmod>{}</lastmod></url>", title,
                         iso_time(page.touched));
    }
    return {200, xml + "</urlset>"};
  }
  const std::string asked(after(url.path, "/wiki/"));
  if (!pages_.contains(asked)) return no_such_page();
  const std::string title = pages_.at(asked).redirect.empty() ? asked : pages_.at(asked).redirect;
  const Article& page = pages_.at(title);
  const std::string tag = fmt::format("{}-{}", title, page.revision);
  if (has(world_.request_headers, "If-None-Match: " + tag)) return {304};
  const WikiPage html{title,
                      text_of(page.revision),
                      0,
                      "en",
                      title == asked ? "" : asked,
                      has_api ? R"(<link rel="EditURI" href="/w/api.php?action=rsd">)" : "",
                      page.revision};
  return {200, html.html(), {{"etag", tag}}};
}

Strings ApiWiki::items_of(StringMap<std::string>& asked) const {
  Strings items;
  if (asked["generator"] == "allpages" && asked["gapnamespace"] == "0" &&
      asked["gapfilterredir"] != "redirects") {
    for (const auto& [title, page] : pages_) {
      if (page.redirect.empty())
        items.push_back(fmt::format(R"({{"title":"{}","lastrevid":{}}})", title, page.revision));
    }
  }
  if (const auto members = categories.find(asked["cmtitle"]); members != categories.end()) {
    for (const std::string& title : members->second)
      items.push_back(fmt::format(R"({{"title":"{}","ns":{}}})", title, contains(title, ":") ? 14 : 0));
  }
  for (const Change& change : changes_) {
    if (change.list != asked["list"] || iso_time(change.time) < asked["rcstart"] + asked["lestart"]) continue;
    items.push_back(fmt::format(R"({{{},"timestamp":"{}"}})", change.json, iso_time(change.time)));
  }
  return items;
}

Reply ApiWiki::serve_api(const Url& url) const {
  StringMap<std::string> asked;
  for (const auto& [name, value] : url.parameters()) asked[name] = value;
  if (asked["meta"] == "siteinfo")
    return {
        200,
        fmt::format(R"({{"query":{{"general":{{"case":"case-sensitive"}},"statistics":{{"articles":{}}}}}}})",
                    truth().size())};
  // Both keys of the continuation must come back.
  const std::string from = asked["continue"] == "-||" ? asked["from"] : "";
  const Strings items = items_of(asked);
  // The list of all pages goes on at a title, as MediaWiki's does, so a deletion shifts nothing.
  const bool by_title = asked["generator"] == "allpages";
  const auto title_of = [](const std::string& item) { return std::string(before(after(item, ":\""), "\"")); };
  const auto first =
      static_cast<std::size_t>(by_title ? std::ranges::lower_bound(items, from, {}, title_of) - items.begin()
                                        : parse_integer(from).value_or(0));
  const std::size_t end = std::min(items.size(), first + batch_size);
  const Strings batch(items.begin() + static_cast<std::ptrdiff_t>(std::min(first, end)),
                      items.begin() + static_cast<std::ptrdiff_t>(end));
  return {200,
          fmt::format(R"({{{}"query":{{"{}":[{}]}}}})",
                      end < items.size() && !(by_title && drops_continuation)
                          ? fmt::format(R"("continue":{{"from":{},"continue":"-||"}},)",
                                        by_title ? '"' + title_of(items[end]) + '"' : std::to_string(end))
                          : "",
                      asked["list"].empty() ? "pages" : asked["list"], join(batch, ","))};
}

}  // namespace wikicrawl::testing
