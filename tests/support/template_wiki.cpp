#include "support/template_wiki.h"

#include <fmt/format.h>

#include "engines/mediawiki/titles.h"
#include "extract/wikitext/reader.h"
#include "support/pages.h"
#include "url/percent.h"

namespace wikicrawl::testing {
namespace {

constexpr std::array<std::pair<std::string_view, int>, 3> kNamespaces{
    {{"User", 2}, {"Template", 10}, {"Module", 828}}};

int namespace_in(std::string_view title) {
  const auto found =
      std::ranges::find(kNamespaces, before(title, ":"), [](const auto& space) { return space.first; });
  return found == kNamespaces.end() ? 0 : found->second;
}

std::string target_in(const TemplateWiki::Page& page) { return mediawiki::redirect_in(page.text, false); }

class CurrentPages final : public wikitext::PageSource {
 public:
  explicit CurrentPages(const TemplateWiki::Pages& pages) : pages_(pages) {}

  [[nodiscard]] std::optional<wikitext::SourceText> read(const wikitext::Title& title) const override {
    const auto found = std::ranges::find_if(pages_, [&](const auto& page) {
      return namespace_in(page.first) == title.namespace_id &&
             (title.namespace_id == 0 ? page.first : after(page.first, ":")) == title.text;
    });
    return found == pages_.end()
               ? std::nullopt
               : std::optional(wikitext::SourceText{found->second.text, target_in(found->second)});
  }
  [[nodiscard]] bool exists(const wikitext::Title& title) const override { return read(title).has_value(); }
  [[nodiscard]] bool has_all_templates() const override { return true; }

 private:
  const TemplateWiki::Pages& pages_;
};

template <typename Reader>
Reader reader_of(const TemplateWiki::Pages& pages) {
  return Reader({{require_url("https://wiki.test/wiki/"), ""}, "en", "Testwiki", {{"Module", 828}}},
                {std::make_unique<CurrentPages>(pages)});
}

}  // namespace

TemplateWiki::TemplateWiki(World& world) : world_(world) {
  edit("start", "Welcome.");
  world.override = [this](const Url& url) { return serve(url); };
}

void TemplateWiki::replace(const std::string& title, std::optional<Page> page) {
  pages_.erase(title);
  if (page) {
    page->touched = world_.unix_time();
    page->html.reset();
    history_[title].push_back(pages_[title] = std::move(*page));
  }
  for (const std::string& user : users_of(title)) jobs_.insert(user);
}

void TemplateWiki::edit(const std::string& title, const std::string& text) {
  replace(title, Page{text, ++last_revision_, world_.unix_time()});
  changes_.push_back({world_.unix_time(), title, "", last_revision_, !target_in(pages_.at(title)).empty()});
  world_.pass(1);
}

void TemplateWiki::remove(const std::string& title) {
  replace(title, std::nullopt);
  changes_.push_back({world_.unix_time(), title, "delete"});
  world_.pass(1);
}

void TemplateWiki::restore(const std::string& title, bool is_partial) {
  const std::vector<Page>& revisions = history_.at(title);
  replace(title, revisions[revisions.size() - (is_partial && revisions.size() > 1 ? 2 : 1)]);
  changes_.push_back({world_.unix_time(), title, "restore"});
  world_.pass(1);
}

void TemplateWiki::move(const std::string& from, const std::string& to, bool leaves_redirect) {
  replace(to, Page{pages_.at(from).text, ++last_revision_, world_.unix_time()});
  history_.erase(from);
  replace(from, leaves_redirect
                    ? std::optional(Page{"#REDIRECT [[" + to + "]]", ++last_revision_, world_.unix_time()})
                    : std::nullopt);
  changes_.push_back({.time = world_.unix_time(), .title = from, .action = "move", .target = to});
  world_.pass(1);
}

void TemplateWiki::run_jobs(std::size_t most) {
  for (; most > 0 && !jobs_.empty(); --most) {
    const auto page = pages_.find(jobs_.extract(jobs_.begin()).value());
    if (page == pages_.end()) continue;
    page->second.touched = world_.unix_time();
    page->second.html.reset();
  }
  world_.pass(1);
}

std::set<std::string> TemplateWiki::included_by(const std::string& title) const {
  std::set<std::string> found;
  for (Strings open{title}; !open.empty();) {
    const auto page = pages_.find(open.back());
    open.pop_back();
    if (page == pages_.end()) continue;
    Strings names;
    if (page->first != title) add_once(names, target_in(page->second));
    for (std::string_view rest = after(page->second.text, "{{"); !rest.empty(); rest = after(rest, "{{")) {
      const std::string name(before(before(rest, "}}"), "|"));
      if (name.starts_with("#invoke:")) {
        names.push_back("Module:" + name.substr(8));
      } else if (!name.starts_with('#')) {
        names.push_back(name.starts_with(':') ? name.substr(1)
                        : contains(name, ":") ? name
                                              : "Template:" + name);
      }
    }
    if (const std::string_view loaded = after(page->second.text, "('Module:"); !loaded.empty())
      names.push_back("Module:" + std::string(before(loaded, "'")));
    for (const std::string& name : names) {
      if (found.insert(name).second) open.push_back(name);
    }
  }
  return found;
}

Strings TemplateWiki::users_of(const std::string& title) const {
  Strings users;
  for (const auto& [name, page] : pages_) {
    if (namespace_in(name) == 0 && contains(page.text, "{{") && included_by(name).contains(title))
      users.push_back(name);
  }
  return users;
}

std::string TemplateWiki::dump() const {
  std::string xml =
      R"(<mediawiki xml:lang="en"><siteinfo><sitename>Testwiki</sitename><base>https://wiki.test/wiki/start</base>)"
      R"(<namespaces><namespace key="828">Module</namespace></namespaces></siteinfo>)";
  for (const auto& [title, page] : pages_) {
    xml += fmt::format(
        "<page><title>{}</title><ns>{}</ns><revision><id>{}</id><timestamp>{}</timestamp><text>{}</text></"
        "revision></page>",
        title, namespace_in(title), page.revision, iso_time(page.time), page.text);
  }
  return xml + "</mediawiki>";
}

Strings TemplateWiki::truth() const {
  auto reader = reader_of<WikitextReader>(pages_);
  Strings lines;
  for (const auto& [title, page] : pages_) {
    if (namespace_in(title) == 0 && target_in(page).empty())
      lines.push_back(
          fmt::format("{} r{}: {}", title, page.revision, reader.read({page.text, title}).page.text));
  }
  return lines;
}

Strings TemplateWiki::corpus_of(const Store& store) {
  Strings lines;
  const auto snapshot = store.snapshot();
  snapshot->for_each_page([&](const PageHead& head) {
    lines.push_back(
        fmt::format("{} r{}: {}", head.title, head.revision.value_or(0), snapshot->article(head).page.text));
  });
  return lines;
}

Reply TemplateWiki::serve(const Url& url) {
  if (url.path == "/robots.txt") return {200, ""};
  return url.path == "/w/api.php" ? serve_api(url) : serve_page(percent_decode(after(url.path, "/wiki/")));
}

Reply TemplateWiki::serve_page(const std::string& asked) {
  if (!pages_.contains(asked)) return no_such_page();
  const std::string title =
      pages_.contains(target_in(pages_.at(asked))) ? target_in(pages_.at(asked)) : asked;
  Page& page = pages_.at(title);
  const std::string tag = fmt::format("{}-{}", title, page.touched);
  if (has(world_.request_headers, "If-None-Match: " + tag)) return {304};
  if (const std::string target = target_in(page); !target.empty())
    page.html = fmt::format(
        R"(<div class="redirectMsg"><ul class="redirectText"><li><a href="{}" title="{}">{}</a></ul></div>)",
        wiki_path(target), target, target);
  if (!page.html) page.html = reader_of<LocalRenderer>(pages_).render({page.text, title}).html;
  const WikiPage html{title,
                      *page.html,
                      namespace_in(title),
                      "en",
                      title == asked ? "" : asked,
                      R"(<link rel="EditURI" href="/w/api.php?action=rsd">)",
                      static_cast<int>(page.revision)};
  const std::string config = fmt::format(R"(RLCONF={{"wgIsRedirect":{},)", !target_in(page).empty());
  return {200, replace_all(html.html(), "RLCONF={", config), {{"etag", tag}}};
}

Json TemplateWiki::info_of(const std::string& title, Parameters& asked) const {
  Json info = Json::object();
  info.set("title", title).set("ns", namespace_in(title));
  if (asked["prop"] == "transcludedin")
    info.set("transcludedin", objects_of(users_of(title), [](const std::string& user, Json& item) {
               item.set("title", user);
             }));
  if (!pages_.contains(title)) return std::move(info.set("missing", true));
  const Page& page = pages_.at(title);
  info.set("lastrevid", page.revision)
      .set("touched", iso_time(page.touched))
      .set("redirect", !target_in(page).empty());
  if (!contains(asked["prop"], "revisions") || (loses_text && loses_text())) return info;
  const auto describe = [&](const Page& revision, Json& item) {
    item.set("revid", revision.revision).set("timestamp", iso_time(revision.time));
    loses_text&& loses_text() ? item.set("textmissing", true) : item.set("content", revision.text);
  };
  return std::move(info.set("revisions", objects_of(std::span(&page, 1), describe)));
}

/// Each item comes with the key at which a continuation goes on.
std::vector<std::pair<std::string, Json>> TemplateWiki::items_of(Parameters& asked) const {
  std::vector<std::pair<std::string, Json>> items;
  Strings titles = asked["generator"] == "embeddedin" ? users_of(asked["geititle"]) : Strings{};
  for (const std::string_view title : tokens(asked["titles"], "|")) titles.emplace_back(title);
  for (const auto& [title, page] : pages_) {
    const std::string kind = target_in(page).empty() ? "nonredirects" : "redirects";
    if (asked["gapnamespace"] == std::to_string(namespace_in(title)) &&
        has(Strings{"all", kind}, asked["gapfilterredir"]))
      titles.push_back(title);
  }
  for (const std::string& title : titles) items.emplace_back(title, info_of(title, asked));
  for (const Change& change : changes_) {
    const std::string time = iso_time(change.time);
    if (asked["list"] != (change.action.empty() ? "recentchanges" : "logevents") ||
        time < asked["rcstart"] + asked["lestart"])
      continue;
    Json& item = items.emplace_back(time, Json::object()).second;
    item.set("title", change.title).set("ns", namespace_in(change.title)).set("timestamp", time);
    if (change.action.empty()) {
      item.set("revid", change.revision).set("redirect", change.is_redirect);
      continue;
    }
    item.set("type", change.action == "move" ? "move" : "delete").set("action", change.action);
    item.set(
        "params",
        std::move(
            Json::object().set("target_title", change.target).set("target_ns", namespace_in(change.target))));
  }
  return items;
}

Reply TemplateWiki::serve_api(const Url& url) const {
  Parameters asked;
  for (const auto& [name, value] : url.parameters()) asked[name] = value;
  if (!asked["meta"].empty())
    return {
        200,
        R"({"query":{"general":{"case":"case-sensitive"},"namespaces":[{"id":828,"name":"Module"}],"userinfo":{"rights":[]}}})"};
  Json answer = Json::object();
  Json batch = Json::array();
  std::size_t room = asked["titles"].empty() ? batch_size : SIZE_MAX;
  for (auto& [key, item] : items_of(asked)) {
    if (key < asked["from"]) continue;
    if (room-- == 0) {
      answer.set("continue", std::move(Json::object().set("from", key)));
      break;
    }
    batch.push(std::move(item));
  }
  answer.set("query", std::move(Json::object().set(asked["list"].empty() ? "pages" : asked["list"],
                                                   std::move(batch))));
  return {200, answer.compact()};
}

}  // namespace wikicrawl::testing
