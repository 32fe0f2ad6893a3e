#include "engines/sitemap.h"

#include <pugixml.hpp>

#include "base/clock.h"
#include "base/compression.h"
#include "base/error.h"
#include "base/strings.h"
#include "engines/wikis.h"

namespace wikicrawl {
namespace {

std::string_view local_name(const pugi::xml_node& node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

std::string_view field(const pugi::xml_node& parent, std::string_view name) {
  return trim(
      parent.find_child([&](const pugi::xml_node& child) { return local_name(child) == name; }).text().get());
}

/// Returns the latest moment that a <lastmod> can mean. A date without a time means that the change may be as
/// late as the end of that day.
std::int64_t latest_time(std::string_view lastmod) {
  constexpr std::size_t kDateLength = 10;
  constexpr std::int64_t kLongestDay = 36 * 3600;  // In any time zone.
  const auto time = parse_iso_time(lastmod);
  return time ? *time + (lastmod.size() == kDateLength ? kLongestDay : 0) : 0;
}

bool is_of_another_namespace(const Url& sitemap, const std::vector<int>& namespaces) {
  return std::ranges::any_of(wiki_engines(), [&](const WikiEngine* engine) {
    const auto id = engine->namespace_of_sitemap(sitemap);
    return id && !has(namespaces, *id);
  });
}

}  // namespace

ListingBatch read_sitemap(std::string bytes, const Url& url, const Wikis& wikis,
                          const std::vector<int>& namespaces) {
  if (is_gzip(bytes)) {
    Inflated plain = inflate(bytes, kMaxSitemapBytes);
    if (plain.status != Inflated::Status::Ok)
      fail_input("a sitemap whose gzip stream is truncated, damaged or too large");
    bytes = std::move(plain.bytes);
  }
  ListingBatch batch;
  const auto add_page = [&](std::string_view location, std::int64_t time) {
    if (const auto page = Url::parse(location))
      batch.pages.push_back(
          {canonical_url(wikis, *page), 0, time, true, find_wiki(wikis, *page).has_value()});
  };
  if (trim(bytes).starts_with("http")) {
    for (const std::string_view line : tokens(bytes, "\r\n")) add_page(line, 0);
    return batch;
  }

  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(bytes.data(), bytes.size());
  const pugi::xml_node root = document.document_element();
  if (local_name(root) != "urlset" && local_name(root) != "sitemapindex")
    fail_input("a response that contains no sitemap");
  if (!parsed) fail_input(fmt::format("a sitemap that is cut or damaged ({})", parsed.description()));
  for (const pugi::xml_node& item : root.children()) {
    const std::string_view location = field(item, "loc");
    if (local_name(item) == "url") add_page(location, latest_time(field(item, "lastmod")));
    if (local_name(item) != "sitemap" || location.empty()) continue;
    const auto part = url.resolve(location);
    if (part && !is_of_another_namespace(*part, namespaces))
      batch.more.push_back({part->normalised().str(), ListingKind::Sitemap});
  }
  return batch;
}

}  // namespace wikicrawl
