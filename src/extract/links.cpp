#include "extract/links.h"

#include "base/error.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// MediaWiki's, DokuWiki's, MoinMoin's and Wikidot's marks for a page that does not exist.
bool is_red_link(const Node& anchor, bool is_mediawiki) {
  if (is_mediawiki) return anchor.has_class("new");
  return anchor.has_class("wikilink2") || anchor.has_class("nonexistent") || anchor.has_class("newpage");
}

class LinkCollector {
 public:
  LinkCollector(const PageFacts& facts, const Url& url)
      : facts_(facts),
        url_(url),
        links_stay_on_wiki_(facts.wiki && facts.base.origin() == facts.wiki->layout.base.origin()) {}

  void collect(const Node* area) {
    if (area == nullptr) return;
    for (const Node& node : area->descendants()) {
      if (node.is(Tag::A) || (node.is(Tag::Void) && node.raw() == "area")) add(node, "href");
      if (node.is(Tag::Void) && node.raw() == "frame") add(node, "src");
    }
  }

  std::vector<Link> finish() && { return std::move(links_); }

 private:
  void add(const Node& anchor, std::string_view attribute) {
    const std::string href = anchor.attribute(attribute);
    if (href.empty() || href.starts_with('#') || is_red_link(anchor, facts_.is_mediawiki)) return;
    std::optional<Link> link = link_of(anchor, href);
    if (!link) return;
    link->internal = link->internal && !anchor.attribute_has("rel", "nofollow");
    const auto [seen, is_new] = positions_.try_emplace(hash128(link->url), links_.size());
    if (is_new) {
      if (links_.size() == kMaxLinks) fail("the page has over {} links", with_commas(kMaxLinks));
      links_.push_back(std::move(*link));
    } else {
      links_[seen->second].internal |= link->internal;
    }
  }

  [[nodiscard]] std::optional<Link> link_of(const Node& anchor, std::string_view href) const {
    if (links_stay_on_wiki_) {
      const WikiLayout& layout = facts_.wiki->layout;
      if (const std::string title = layout.title_of_plain_link(href); !title.empty())
        return Link{layout.url_of(title), true};
    }
    const auto target = facts_.base.resolve(href);
    if (!target) return std::nullopt;
    return facts_.wiki ? wiki_link(anchor, *target, facts_.wiki->layout) : plain_link(*target);
  }

  [[nodiscard]] Link plain_link(const Url& target) const {
    Url clean = without_session(target.normalised());
    const bool internal = clean.host == url_.host && clean.port == url_.port;
    if (internal && url_.scheme == "https") clean.scheme = url_.scheme;
    return {clean.str(), internal};
  }

  static std::optional<Link> wiki_link(const Node& anchor, const Url& target, const WikiLayout& layout) {
    // Where articles lie at the root, only its class tells a link to an upload or a neighbour from one.
    const bool not_a_page =
        anchor.has_class("internal") || anchor.has_class("extiw") || anchor.has_class("external");
    const auto address = not_a_page && layout.base.path == "/" ? std::nullopt : layout.address_of(target);
    if (!address) return Link{target.normalised().str(), false};
    if (address->view == PageAddress::View::Other) return std::nullopt;
    return Link{layout.canonical_url(target, *address), true};
  }

  const PageFacts& facts_;
  const Url& url_;
  bool links_stay_on_wiki_;
  std::vector<Link> links_;
  std::unordered_map<Hash128, std::size_t, Hash128::Hasher> positions_;
};

}  // namespace

Strings urls_of(const std::vector<Link>& links) {
  Strings urls;
  for (const Link& link : links) urls.push_back(link.url);
  return urls;
}

std::vector<Link> read_links(const html::Document& document, const Node& content, const PageFacts& facts,
                             const Url& url) {
  const Node& root = document.root();
  LinkCollector collector(facts, url);
  if (facts.wiki) {
    collector.collect(&content);
    collector.collect(root.find_id("catlinks"));
    collector.collect(root.find_id("articleCategories"));
    if (facts.namespace_id == kCategoryNamespace) collector.collect(content.parent());
  }
  if (!facts.wiki || facts.is_main_page) collector.collect(&root);
  return std::move(collector).finish();
}

}  // namespace wikicrawl
