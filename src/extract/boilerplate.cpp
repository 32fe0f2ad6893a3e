#include "extract/boilerplate.h"

#include "base/strings.h"
#include "engines/engine.h"
#include "engines/page_parts.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Selectors;
using html::Tag;

/// A superscript "[1]" or "[citation needed]" that has no identifying class.
bool is_footnote_mark(const Node& element) {
  constexpr std::size_t kMostNodes = 12;
  if (!element.is(Tag::Sup) || element.descendants().size() > kMostNodes) return false;
  const std::string text = element.text();
  return text.starts_with('[') && text.ends_with(']');
}

}  // namespace

bool is_boilerplate(const Node& element, const SiteEngine* engine) {
  static const Selectors drop = any_selector_for("drop");
  if (element.is(Tag::Html) || element.is(Tag::Body)) return false;  // Their classes describe the whole page.
  // Wiktionary puts a deprecated template's valid output and a notice in one wrapper. Drop only the notice.
  if (element.is(Tag::I) && element.parent()->has_class("deprecated") &&
      element.text().starts_with("(deprecated"))
    return true;
  return drop.matches(element) || is_footnote_mark(element) ||
         (engine != nullptr && engine->is_own_boilerplate(element));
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

bool is_in_no_language(const Node& element) {
  static const Selectors no_language = any_selector_for("no-language");
  return no_language.matches(element);
}

}  // namespace wikicrawl
