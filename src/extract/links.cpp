#include "extract/links.h"

#include "base/error.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Returns where a link leads; empty for an element that is not a link.
std::string target_of(const Node& node) {
  if (node.is(Tag::A) || (node.is(Tag::Void) && node.raw() == "area")) return node.attribute("href");
  return node.is(Tag::Void) && node.raw() == "frame" ? node.attribute("src") : "";
}

}  // namespace

std::vector<Link> read_links(const Node& root, const Node& content, const PageFacts& facts, const Url& url) {
  std::vector<Link> links;
  std::unordered_map<Hash128, std::size_t, Hash128::Hasher> positions;
  for (const Node* area : facts.engine->link_areas(root, content, facts)) {
    if (area == nullptr) continue;
    for (const Node& node : area->descendants()) {
      const std::string href = target_of(node);
      if (href.empty() || href.starts_with('#')) continue;
      std::optional<Link> link = facts.engine->read_link(node, href, facts, url);
      if (!link) continue;
      link->internal = link->internal && !node.attribute_has("rel", "nofollow");
      const auto [seen, is_new] = positions.try_emplace(hash128(link->url), links.size());
      if (is_new && links.size() == kMaxLinks)
        fail_limit(fmt::format("the page has over {} links", with_commas(kMaxLinks)));
      if (is_new) {
        links.push_back(std::move(*link));
      } else {
        links[seen->second].internal |= link->internal;
      }
    }
  }
  return links;
}

Strings urls_of(const std::vector<Link>& links) {
  Strings urls;
  for (const Link& link : links) urls.push_back(link.url);
  return urls;
}

}  // namespace wikicrawl
