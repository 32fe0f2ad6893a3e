#include "extract/formulas.h"

#include "base/strings.h"
#include "engines/page_parts.h"
#include "extract/text_builder.h"

namespace wikicrawl {
namespace {

using html::Node;

/// MediaWiki wraps each formula in its style.
std::string_view without_style(std::string_view tex) {
  for (const std::string_view style : {"{\\displaystyle ", "{\\textstyle "}) {
    if (tex.starts_with(style) && tex.ends_with('}'))
      return trim(tex.substr(style.size(), tex.size() - style.size() - 1));
  }
  return tex;
}

std::string source_in(const Node& node) {
  if (node.is(html::Tag::Text)) return "";
  if (node.raw() == "math") return node.attribute("alttext");
  if (node.is(html::Tag::Img)) return node.attribute("alt");
  if (node.raw() == "annotation" && node.attribute("encoding") == "application/x-tex") return node.text();
  const bool is_source = node.has_class("tex") || contains(node.classes(), "mwe-math-fallback-source");
  return is_source ? replace_all(node.text(), "$", "") : "";
}

}  // namespace

std::optional<Formula> read_formula(const Node& element) {
  static const html::Selectors formulas = any_selector_for("formula");
  if (!formulas.matches(element)) return std::nullopt;
  std::string tex;
  bool is_displayed = element.parent()->has_class("katex-display");
  for (const Node* node = &element; node < element.end() && tex.empty(); ++node) {
    is_displayed |= contains(node->classes(), "-display") || node->raw_attribute("display") == "block";
    tex = clean_line(source_in(*node));
  }
  const std::string_view bare = without_style(tex);
  return Formula{bare.empty() ? "" : "$" + std::string(bare) + "$", is_displayed};
}

}  // namespace wikicrawl
