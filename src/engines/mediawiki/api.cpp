#include "engines/mediawiki/api.h"

#include <fmt/format.h>

#include "base/clock.h"
#include "base/strings.h"
#include "engines/mediawiki/api_json.h"
#include "engines/mediawiki/titles.h"
#include "url/percent.h"

namespace wikicrawl::mediawiki {
namespace {

/// Changes can appear in the list slightly out of order.
constexpr std::int64_t kOverlapSeconds = 600;
constexpr std::string_view kSiteInfoQuery =
    "meta=siteinfo&siprop=general%7Cnamespaces%7Cnamespacealiases%7Crightsinfo%7Cinterwikimap%7Cmagicwords%"
    "7Cextensiontags";

ListedPage listed_page_of(const json& item, const Wiki& wiki) {
  return {url_of(wiki.layout, normalise_title(text_of(member(item, "title")))), 0,
          parse_iso_time(text_of(member(item, "timestamp"))).value_or(0)};
}

void read_site_info(const json& query, ListingReply& reply) {
  Wiki& wiki = reply.wiki.value();
  wiki.content_namespaces.clear();
  for (const NamespaceSettings& space : reply.batch.settings.emplace(read_settings(query)).namespaces) {
    if (space.id == 0) continue;
    Strings names{space.name, space.canonical_name};
    names.insert(names.end(), space.aliases.begin(), space.aliases.end());
    for (const std::string& name : names) {
      if (!name.empty()) learn_namespace(wiki, {name, space.id});
    }
    if (space.is_content.value_or(false)) wiki.content_namespaces.push_back({space.name, space.id});
  }
  wiki.capitalises_titles = text_of(member(member(query, "general"), "case")) == "first-letter";
  wiki.licence = text_of(member(member(query, "rightsinfo"), "url"));
  if (const json& articles = member(member(query, "statistics"), "articles"); articles.is_number_integer()) {
    reply.batch.site_pages = articles.get<std::uint64_t>();
  }
}

void read_log_entry(const json& entry, const Wiki& wiki, ListingBatch& batch) {
  const std::string type = text_of(member(entry, "type"));
  const std::string action = text_of(member(entry, "action"));
  ListedPage page = listed_page_of(entry, wiki);
  if (type == "move") {
    std::string target = text_of(member(member(entry, "params"), "target_title"));
    if (target.empty()) target = text_of(member(member(entry, "move"), "new_title"));
    page.exists = false;
    page.may_be_redirect = true;
    batch.pages.push_back(page);
    if (!target.empty()) batch.pages.push_back({url_of(wiki.layout, normalise_title(target)), 0, page.time});
  } else if ((type == "delete" && (action == "delete" || action == "restore")) || type == "import" ||
             type == "merge") {
    page.exists = action != "delete";
    batch.pages.push_back(page);
  }
}

void read_list(const std::string& list, const json& items, const Wiki& wiki, ListingBatch& batch) {
  for (const json& item : items) {
    const std::string title = text_of(member(item, "title"));
    if (title.empty()) continue;  // Hidden by an administrator.
    if (list == "logevents") {
      read_log_entry(item, wiki, batch);
      continue;
    }
    if (list == "categorymembers" && number_of(member(item, "ns")) == kCategoryNamespace) {
      batch.more.push_back({category_url(wiki, title), ListingKind::Api});
    }
    ListedPage& page = batch.pages.emplace_back(listed_page_of(item, wiki));
    page.revision = std::max(number_of(member(item, "revid")), number_of(member(item, "lastrevid")));
    page.has_text = number_of(member(item, "length")) > 0;
    page.touched = parse_iso_time(text_of(member(item, "touched"))).value_or(0);
    page.exists = !flag_of(member(item, "redirect"));
    page.may_be_redirect = !page.exists;
  }
}

void read_continuation(const json& answer, const Url& asked, ListingBatch& batch) {
  std::string parameters;
  const auto add_all = [&](const json& values) {
    if (!values.is_object()) return;
    for (const auto& [key, value] : values.items()) {
      parameters +=
          fmt::format("&{}={}", escaped(key), escaped(value.is_string() ? text_of(value) : value.dump()));
    }
  };
  add_all(member(answer, "continue"));
  for (const json& values : member(answer, "query-continue")) add_all(values);  // Before MediaWiki 1.21.
  if (parameters.empty()) return;
  const std::string url = asked.str();
  batch.more.push_back({fmt::format("{}{}{}", before(url, kLastParameter), kLastParameter, parameters),
                        ListingKind::Api, true});
}

/// Returns the titles of a list of templates. Redirects are among them, as they lead to templates too.
std::vector<ListedTemplate> titles_in(const json& items) {
  std::vector<ListedTemplate> titles;
  for (const json& item : items) {
    const auto add = [&](const json& title, const json& space) {
      if (text_of(title).empty() || number_of(space) < 0) return;
      titles.push_back({normalise_title(text_of(title)), static_cast<int>(number_of(space)),
                        std::max(number_of(member(item, "revid")), number_of(member(item, "lastrevid"))),
                        parse_iso_time(text_of(member(item, "timestamp"))).value_or(0)});
    };
    // Of the log's entries, only these change a page's text.
    if (item.contains("logid") || item.contains("action")) {
      if (!has(Strings{"move", "delete", "import", "merge"}, text_of(member(item, "type")))) continue;
      add(member(member(item, "params"), "target_title"), member(member(item, "params"), "target_ns"));
    }
    add(member(item, "title"), member(item, "ns"));
  }
  return titles;
}

/// Reads which of the pages asked for are included in others. The request's id has the time of each title's
/// change.
std::vector<ListedTemplate> included_pages(const json& items, std::string_view titles,
                                           std::string_view times) {
  std::vector<ListedTemplate> included;
  for (const json& item : items) {
    const std::string title = text_of(member(item, "title"));
    // Modules often read the page that they are on.
    const auto is_other_page = [&](const json& user) { return text_of(member(user, "title")) != title; };
    if (std::ranges::none_of(member(item, "transcludedin"), is_other_page)) continue;
    const auto asked = split(titles, '|');
    const auto index = static_cast<std::size_t>(std::ranges::find(asked, title) - asked.begin());
    const auto all_times = split(times, '-');
    included.push_back(
        {.title = title,
         .time = parse_integer(all_times.at(std::min(index, all_times.size() - 1))).value_or(0)});
  }
  return included;
}

/// Reads the items of one list in a response. `purpose` is the request's id, by which text_api.cpp marks its
/// URLs.
void read_items(const std::string& list, std::string_view purpose, const json& query, const Wiki& wiki,
                ListingBatch& batch) {
  const json& items = member(query, list.c_str());
  if (purpose == "templates") {
    batch.templates = titles_in(items);
  } else {
    read_list(list, items, wiki, batch);
  }
  if (list == "recentchanges" || list == "logevents") batch.changed_titles = titles_in(items);
  if (purpose == "redirects") batch.redirects = std::exchange(batch.pages, {});
  if (!purpose.starts_with("users-")) return;
  batch.template_users = std::exchange(batch.pages, {});
  for (ListedPage& user : batch.template_users) user.time = parse_integer(after(purpose, "-")).value_or(0);
}

}  // namespace

std::string site_info_url(const Wiki& wiki) {
  return query_url(wiki, fmt::format("{}%7Cstatistics", kSiteInfoQuery));
}

std::string settings_url(const Wiki& wiki) {
  return query_url(wiki, fmt::format("{}&requestid=settings", kSiteInfoQuery));
}

std::string all_pages_url(const Wiki& wiki, int namespace_id) {
  return query_url(
      wiki,
      fmt::format("prop=info&generator=allpages&gaplimit=500&gapfilterredir=nonredirects&gapnamespace={}",
                  namespace_id));
}

std::string category_url(const Wiki& wiki, std::string_view title) {
  // Use the English prefix, so that a category has one URL whichever prefix it was named with.
  return query_url(wiki, "list=categorymembers&cmlimit=500&cmtitle=Category:" + escaped(after(title, ":")));
}

std::vector<ListingUrl> change_urls(const Wiki& wiki, std::int64_t since) {
  const std::string start = iso_time(since - kOverlapSeconds);
  return {
      {query_url(wiki,
                 "list=recentchanges&rcdir=newer&rclimit=500&rctype=edit%7Cnew&rcprop=title%7Cids%"
                 "7Ctimestamp%7Credirect&rcstart=" +
                     start),
       ListingKind::Api},
      {query_url(wiki,
                 "list=logevents&ledir=newer&lelimit=500&leprop=title%7Ctype%7Ctimestamp%7Cdetails&lestart=" +
                     start),
       ListingKind::Api}};
}

std::string oldest_change_url(const Wiki& wiki) {
  return query_url(wiki, "list=recentchanges&rcdir=newer&rclimit=1&rcprop=timestamp");
}

ListingReply read_reply(const Url& asked, std::string_view body, const Wiki& wiki, std::int64_t since) {
  std::optional<ListingReply> failure;
  const json answer = parse_response(body, failure);
  if (failure) return *failure;

  StringMap<std::string> parameters;
  for (QueryParameter& parameter : asked.parameters())
    parameters[parameter.name] = std::move(parameter.value);
  const json& query = member(answer, "query");
  const bool is_generator = parameters.contains("generator");
  std::string list = is_generator || parameters.contains("titles") ? "pages" : parameters["list"];
  if (parameters.contains("meta")) list = parameters["meta"] == "userinfo" ? "userinfo" : "general";
  const json& items = member(query, list.c_str());
  // A batch may be empty, but a response that lacks the list must not be taken for the end of it.
  const bool is_empty_batch =
      answer.contains("continue") || (is_generator && answer.contains("batchcomplete"));
  if (!items.is_structured() && !is_empty_batch)
    return {ListingReply::Status::Error, "an API response without the requested list"};

  ListingReply reply;
  if (list == "general") {
    reply.wiki = wiki;
    reply.has_site_info = parameters["requestid"] != "settings";
    read_site_info(query, reply);
  } else if (list == "userinfo") {
    reply.wiki = wiki;
    reply.wiki->titles_in_a_request = has(member(items, "rights"), "apihighlimits") ? 500 : 50;
  } else if (parameters["rclimit"] == "1") {
    reply.batch.changes_are_lost = items.empty() || listed_page_of(*items.begin(), wiki).time > since;
    if (!reply.batch.changes_are_lost) reply.batch.more = change_urls(wiki, since);
  } else if (const std::string& purpose = parameters["requestid"]; purpose.starts_with("included-")) {
    reply.batch.included_pages = included_pages(items, parameters["titles"], after(purpose, "-"));
    read_continuation(answer, asked, reply.batch);
  } else {
    read_items(list, purpose, query, wiki, reply.batch);
    read_continuation(answer, asked, reply.batch);
  }
  return reply;
}

}  // namespace wikicrawl::mediawiki
