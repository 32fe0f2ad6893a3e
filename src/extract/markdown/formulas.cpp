#include "extract/markdown/formulas.h"

#include "base/strings.h"
#include "extract/markdown/escape.h"
#include "extract/text_builder.h"
#include "html/selector.h"

namespace wikicrawl::markdown {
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

std::optional<std::string> read_formula(const Node& element) {
  static constexpr std::array<std::string_view, 8> kSelectors{
      ".mwe-math-element", ".mwe-math-fallback-*", "math", "span.tex", "img.tex", ".katex", ".katex-display",
      ".MathJax"};
  static const html::Selectors formulas(kSelectors);
  if (!formulas.matches(element)) return std::nullopt;
  std::string tex;
  bool is_displayed = false;
  for (const Node* node = &element; node < element.end() && tex.empty(); ++node) {
    is_displayed |= contains(node->classes(), "-display") || node->raw_attribute("display") == "block";
    tex = clean_line(source_in(*node));
  }
  return tex.empty() ? std::nullopt : std::optional(formula(without_style(tex), is_displayed));
}

}  // namespace wikicrawl::markdown
