#include "extract/boilerplate.h"

#include "base/strings.h"
#include "base/tables.h"
#include "html/selector.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Selectors;
using html::Tag;

struct Parts {
  Parts() {
    for (const TableRow& row : read_table("page_parts.tsv")) {
      const auto selectors = std::span(row).subspan(1);
      if (row[0] == "drop") drop.add(selectors);
      if (row[0] == "plain-drop") plain_drop.add(selectors);
      if (row[0] == "no-language") no_language.add(selectors);
      if (row[0] == "plain-content-child") plain_content_child.add(selectors);
      for (std::size_t i = 0; i < selectors.size(); ++i) {
        if (row[0] == "wiki-content") wiki_content.emplace_back(selectors.subspan(i, 1));
        if (row[0] == "plain-content") plain_content.emplace_back(selectors.subspan(i, 1));
      }
    }
  }

  std::vector<Selectors> wiki_content;
  std::vector<Selectors> plain_content;
  Selectors plain_content_child;
  Selectors drop;
  Selectors plain_drop;
  Selectors no_language;
};

const Parts& parts() {
  static const Parts instance;
  return instance;
}

bool has_text(const Node& element) {
  return element.find_if([](const Node& node) { return node.is(Tag::Text) && !trim(node.raw()).empty(); }) !=
         nullptr;
}

/// The page's article element, unless it lists several.
const Node* only_article(const Node& root) {
  const Node* first = root.find(Tag::Article);
  const auto another = [&](const Node& node) { return node.is(Tag::Article) && !first->contains(node); };
  return first != nullptr && root.find_if(another) == nullptr ? first : nullptr;
}

const Node* find_plain_content(const Node& root) {
  if (const Node* wiki = root.find_class("dokuwiki")) {
    const Node* area = wiki->find_id("dokuwiki__content");
    if (const Node* section = parts().plain_content_child.find_in(area != nullptr ? *area : *wiki)) {
      return section->parent();
    }
  }
  for (const Selectors& selector : parts().plain_content) {
    if (const Node* found = selector.find_in(root); found != nullptr && has_text(*found)) return found;
  }
  return only_article(root);
}

/// A raised "[1]" or "[citation needed]" that no class marks.
bool is_footnote_mark(const Node& element) {
  constexpr std::size_t kMostNodes = 12;
  if (!element.is(Tag::Sup) || element.descendants().size() > kMostNodes) return false;
  const std::string text = element.text();
  return text.starts_with('[') && text.ends_with(']');
}

/// A header is the site's unless it holds the heading of an article or section.
bool is_site_header(const Node& element) {
  if (!equals_ignoring_case(element.raw(), "header")) return false;
  for (const Node* above = element.parent(); above != nullptr; above = above->parent()) {
    if (above->is(Tag::Article) || above->raw() == "main" || above->raw() == "section") return false;
  }
  return true;
}

}  // namespace

const Node& find_content(const html::Document& document, bool is_mediawiki) {
  const Node& root = document.root();
  if (is_mediawiki) {
    for (const Selectors& selector : parts().wiki_content) {
      if (const Node* found = selector.find_in(root)) return *found;
    }
  }
  const Node* content = find_plain_content(root);
  return content != nullptr ? *content : root;
}

bool is_boilerplate(const Node& element, bool is_mediawiki) {
  if (element.is(Tag::Html) || element.is(Tag::Body)) return false;  // Their classes describe the whole page.
  // Wiktionary wraps an outdated template's good output together with a notice.
  if (element.is(Tag::I) && element.parent()->has_class("deprecated") &&
      element.text().starts_with("(deprecated"))
    return true;
  return parts().drop.matches(element) || is_footnote_mark(element) ||
         (!is_mediawiki && (parts().plain_drop.matches(element) || is_site_header(element)));
}

bool is_hidden(const Node& element) {
  if (element.raw() == "section" || element.has_class("collapsible-block")) return false;
  if (const auto hidden = element.raw_attribute("hidden"); hidden && hidden != "until-found") return true;
  const auto style = element.raw_attribute("style");
  if (!style || element.is(Tag::Body)) return false;
  std::string rules = ascii_lower(*style);
  std::erase_if(rules, is_space);
  return contains(rules, "display:none") || contains(rules, "visibility:hidden");
}

bool is_in_no_language(const Node& element) { return parts().no_language.matches(element); }

}  // namespace wikicrawl
