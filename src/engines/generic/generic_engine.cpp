#include "engines/engines.h"
#include "engines/page_parts.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

bool has_text(const Node& element) {
  return element.find_if([](const Node& node) { return node.is(Tag::Text) && !trim(node.raw()).empty(); }) !=
         nullptr;
}

/// Returns the page's <article>, unless the page has several separate ones.
const Node* only_article(const Node& root) {
  const Node* first = root.find(Tag::Article);
  const auto another = [&](const Node& node) { return node.is(Tag::Article) && !first->contains(node); };
  return first != nullptr && root.find_if(another) == nullptr ? first : nullptr;
}

/// Returns whether the element is the site's own header. A header belongs to the site unless it is within an
/// article or a section.
bool is_site_header(const Node& element) {
  if (!equals_ignoring_case(element.raw(), "header")) return false;
  for (const Node* above = element.parent(); above != nullptr; above = above->parent()) {
    if (above->is(Tag::Article) || above->raw() == "main" || above->raw() == "section") return false;
  }
  return true;
}

/// Returns how DokuWiki, MoinMoin and Wikidot mark a link to a page that does not exist.
bool is_red_link(const Node& anchor) {
  return anchor.has_class("wikilink2") || anchor.has_class("nonexistent") || anchor.has_class("newpage");
}

class GenericEngine final : public SiteEngine {
 public:
  [[nodiscard]] const Node& find_content(const Node& root) const override {
    for (const html::Selectors& selector : content_) {
      if (const Node* found = selector.find_in(root); found != nullptr && has_text(*found)) return *found;
    }
    const Node* article = only_article(root);
    return article != nullptr ? *article : root;
  }

  [[nodiscard]] bool is_own_boilerplate(const Node& element) const override {
    return boilerplate_.matches(element) || is_site_header(element);
  }

  [[nodiscard]] std::vector<const Node*> link_areas(const Node& root, const Node& /*content*/,
                                                    const PageFacts& /*facts*/) const override {
    return {&root};
  }

  [[nodiscard]] std::optional<Link> read_link(const Node& anchor, std::string_view href,
                                              const PageFacts& facts, const Url& page_url) const override {
    const auto target = is_red_link(anchor) ? std::nullopt : facts.base.resolve(href);
    if (!target) return std::nullopt;
    Url clean = without_session(target->normalised());
    const bool internal = clean.host == page_url.host && clean.port == page_url.port;
    if (internal && page_url.scheme == "https") clean.scheme = page_url.scheme;
    return Link{clean.str(), internal};
  }

 private:
  std::vector<html::Selectors> content_ = each_selector_for("plain-content");
  html::Selectors boilerplate_ = any_selector_for("plain-drop");
};

}  // namespace

const SiteEngine& generic_engine() {
  static const GenericEngine engine;
  return engine;
}

}  // namespace wikicrawl
