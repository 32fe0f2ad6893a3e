#include "engines/dokuwiki/listings.h"

#include <fmt/format.h>

#include <pugixml.hpp>

#include "engines/dokuwiki/layout.h"
#include "html/encoding.h"
#include "url/percent.h"

namespace wikicrawl::dokuwiki {
namespace {

constexpr std::int64_t kFirstChanges = 50;
constexpr std::int64_t kMostChanges = 5000;
/// An edit gets its time before it is saved.
constexpr std::int64_t kEditSeconds = 600;
/// A wiki keeps its changes for 7 days, unless its owner chose fewer.
constexpr std::int64_t kSurelyKeptSeconds = 86400;

ListingUrl index_url(const WikiLayout& layout, std::string_view space) {
  const std::string index = url_of_script(layout, kScript) + "?do=index";
  return {space.empty() ? index : index + "&idx=" + percent_encode_all_but(space, ":"), ListingKind::View};
}

/// Each page's latest change, newest first. Without `purge`, the feed may be five minutes old. With
/// abstracts, that of release 2022-07-31 fails on a deleted page.
ListingUrl feed_url(const WikiLayout& layout, std::int64_t count) {
  return {url_of_script(layout, fmt::format("feed.php?mode=recent&type=rss2&view=pages&minor=1&linkto=page&"
                                            "content=diff&purge=1&num={}",
                                            count)),
          ListingKind::View};
}

std::int64_t number_in(const Url& url, std::string_view name) {
  for (const QueryParameter& parameter : url.parameters()) {
    if (parameter.name == name) return parse_integer(parameter.value).value_or(0);
  }
  return 0;
}

/// Empty if `link` names no page. Its host may be the one that a proxy hides.
std::string page_url_of(const WikiLayout& layout, const Url& link) {
  const auto address = address_of(layout, link.on_origin_of(layout.base));
  return address && !address->title.empty() ? url_of(layout, address->title) : "";
}

ListingReply read_index(const WikiLayout& layout, const Url& asked, std::string_view body) {
  if (!contains(body, "</html>")) return {ListingReply::Status::Error, "an index that ends in the middle"};
  const html::Document document(html::to_utf8_html(std::string(body), ""));
  const html::Node* tree = document.root().find_id("index__tree");
  if (tree == nullptr && document.root().find_class("dokuwiki") != nullptr)
    return {ListingReply::Status::Denied, "the wiki has its index switched off"};
  if (tree == nullptr) return {ListingReply::Status::Error, "another page in place of the index"};

  ListingReply reply;
  for (const html::Node& node : tree->descendants()) {
    const auto link = node.is(html::Tag::A) ? asked.resolve(node.attribute("href")) : std::nullopt;
    if (!link) continue;
    if (node.has_class("idx_dir")) {
      for (const QueryParameter& parameter : link->parameters()) {
        if (parameter.name == "idx") reply.batch.more.push_back(index_url(layout, parameter.value));
      }
    } else if (std::string url = page_url_of(layout, *link); !url.empty() && node.has_class("wikilink1")) {
      reply.batch.pages.push_back({std::move(url)});
    }
  }
  return reply;
}

ListingReply read_feed(const WikiLayout& layout, const Url& asked, std::string_view body,
                       std::int64_t since) {
  pugi::xml_document document;
  const bool is_whole = document.load_buffer(body.data(), body.size());
  const pugi::xml_node channel = document.child("rss").child("channel");
  if (!is_whole || !channel) return {ListingReply::Status::Error, "a feed that is cut, or is no RSS"};

  ListingReply reply;
  std::int64_t count = 0;
  bool reaches_back = false;
  for (const pugi::xml_node& item : channel.children("item")) {
    ++count;
    const auto link = asked.resolve(item.child_value("link"));
    const std::int64_t time = link ? number_in(*link, "rev") : 0;
    if (time == 0) return {ListingReply::Status::Denied, "a feed whose links name no revision"};
    reaches_back |= time < since;
    // The feed does not say which pages were deleted. Their own responses do.
    if (std::string url = page_url_of(layout, *link); !url.empty() && time >= since - kEditSeconds)
      reply.batch.pages.push_back({.url = std::move(url), .time = time});
  }
  if (reaches_back) return reply;

  const std::int64_t limit = number_in(asked, "num");
  const auto now = parse_http_date(channel.child_value("lastBuildDate"));
  if (count >= limit && limit < kMostChanges) {
    reply.batch.more.push_back(feed_url(layout, 10 * std::max(limit, kFirstChanges)));
  } else {
    reply.batch.changes_are_lost = count >= limit || !now || *now - since > kSurelyKeptSeconds;
  }
  return reply;
}

}  // namespace

std::vector<ListingUrl> first_urls(const WikiLayout& layout, SourceKind kind) {
  if (kind == SourceKind::Index) return {index_url(layout, "")};
  if (kind == SourceKind::Changes) return {feed_url(layout, kFirstChanges)};
  if (kind == SourceKind::Sitemap)
    return {{url_of_script(layout, kScript) + "?do=sitemap", ListingKind::Sitemap}};
  return {};
}

ListingReply read_listing(const WikiLayout& layout, const Url& asked, std::string_view body,
                          std::int64_t since) {
  return asked.path.ends_with("/feed.php") ? read_feed(layout, asked, body, since)
                                           : read_index(layout, asked, body);
}

}  // namespace wikicrawl::dokuwiki
