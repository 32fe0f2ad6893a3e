#include "extract/blocks/elements.h"

#include "extract/boilerplate.h"
#include "html/entities.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Returns a code block's language, from MediaWiki's class "mw-highlight-lang-python", from
/// "language-python", or from DokuWiki's "code python".
std::string_view language_of_code(const Node& pre) {
  for (const Node* node : {pre.parent(), &pre, pre.end() > &pre + 1 ? &pre + 1 : &pre}) {
    for (const std::string_view prefix : {"-lang-", "language-"}) {
      if (contains(node->classes(), prefix)) return before(after(node->classes(), prefix), " ");
    }
  }
  return pre.classes().starts_with("code ") ? before(pre.classes().substr(5), " ") : "";
}

}  // namespace

std::optional<Span> link_of(const Node& anchor, const Url& base, bool has_titles) {
  const std::string_view href = anchor.raw_attribute("href").value_or("");
  const std::string_view classes = anchor.classes();
  if (href.starts_with('#') || anchor.has_class("new") || anchor.has_class("wikilink2")) return std::nullopt;
  const std::string fragment = contains(href, "#") ? html::decode_attribute(href.substr(href.find('#'))) : "";
  if (has_titles && !contains(classes, "ext") && !contains(href, "//")) {
    if (const std::string title = anchor.attribute("title"); !title.empty())
      return Span{.kind = Span::Kind::WikiLink, .value = title + (contains(title, "#") ? "" : fragment)};
  }
  const std::optional<Url> target = href.empty() ? std::nullopt : base.resolve(html::decode_attribute(href));
  return target ? std::optional(Span{.kind = Span::Kind::Link, .value = target->str() + fragment})
                : std::nullopt;
}

std::string anchor_of(const Node& heading) {
  const Node* headline = heading.find_class("mw-headline");
  const Node* named = headline != nullptr ? headline : &heading;
  if (named->id().empty()) named = heading.find_if([](const Node& node) { return !node.id().empty(); });
  return named != nullptr ? html::decode_attribute(named->id()) : "";
}

std::string source_of_code(const Node& pre) {
  std::string raw;
  for (const Node* node = &pre + 1; node < pre.end();) {
    if (node->is(Tag::Text)) raw += html::decode_text(node->raw());
    if (node->is(Tag::Br)) raw += '\n';
    node = !node->is(Tag::Text) && (is_hidden(*node) || is_boilerplate(*node)) ? node->end() : node + 1;
  }
  std::string code;
  for (std::size_t offset = 0; offset < raw.size();) {
    const char32_t c = next_code_point(raw, offset);
    if (c == '\t' || (c == '\n' && !code.empty()) || !is_invisible(c))
      append_code_point(code, c == 0xA0 ? U' ' : c);
  }
  while (!code.empty() && is_space(code.back())) code.pop_back();
  const std::string_view language = language_of_code(pre);
  return std::string(language.substr(0, ByteSet("+-#", true).span(language))) + "\n" + to_nfc(code);
}

std::optional<std::string> declared_language(const Node& element, std::string_view page_language) {
  if (is_in_no_language(element)) return std::string(kNoLanguage);
  auto attribute = element.raw_attribute("lang");
  if (!attribute) attribute = element.raw_attribute("xml:lang");
  if (!attribute) return std::nullopt;
  std::string tag = normalise_language_tag(*attribute);
  if (tag.empty()) return std::nullopt;
  // A transliteration does not count as text in its language, unless that is the page's own language.
  const bool romanised = contains(tag, "-latn") && !language_matches(page_language, before(tag, "-"));
  if (romanised || contains(tag, "-fonipa")) return std::string(kNoLanguage);
  return tag == page_language ? "" : tag;
}

}  // namespace wikicrawl
