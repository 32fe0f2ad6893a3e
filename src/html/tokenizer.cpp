#include "html/tokenizer.h"

#include <htmlcxx/html/ParserSax.h>

#include <cstring>
#include <span>

#include "base/strings.h"

namespace wikicrawl::html {
namespace {

using Cursor = std::span<const char>::iterator;

struct Parser final : htmlcxx::HTML::ParserSax {
  explicit Parser(TokenHandler& receiver) : handler(receiver) {}
  TokenHandler& handler;
};

TokenHandler& handler_of(htmlcxx::HTML::ParserSax& parser) {
  return static_cast<Parser&>(parser).handler;  // Cursor is used with no other subclass.
}

/// Returns the element's name if its content is raw text; otherwise null.
const char* raw_text_element(std::string_view name) {
  if (name.size() < 5) return nullptr;
  for (const char* raw : {"script", "style", "title", "textarea"}) {
    if (equals_ignoring_case(name, raw)) return raw;
  }
  return nullptr;
}

}  // namespace
}  // namespace wikicrawl::html

// htmlcxx finds the tokens. Its default hooks copy each token three times and truncate names such as
// "my-tag", so they are specialised for this file's iterator type to pass views instead.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
namespace htmlcxx::HTML {

using wikicrawl::html::Cursor;

template <>
inline Cursor find_next_quote(Cursor from, Cursor end, char quote) {
  const std::string_view rest(from, end);
  return from + static_cast<std::ptrdiff_t>(std::min(rest.find(quote), rest.size()));
}

template <>
Cursor ParserSax::skipHtmlComment(Cursor from, Cursor end) {
  if (mpLiteral != nullptr) return from;       // In a script, "<!--" starts no comment.
  const std::string_view rest(from - 2, end);  // "<!-->" is a whole comment.
  const std::size_t close = rest.find("-->");
  return close == std::string_view::npos ? end : from + static_cast<std::ptrdiff_t>(close + 1);
}

template <>
void ParserSax::parseComment(Cursor /*begin*/, Cursor /*end*/) {}

template <>
void ParserSax::parseContent(Cursor begin, Cursor end) {
  wikicrawl::html::handler_of(*this).on_text({begin, end});
}

template <>
void ParserSax::parseHtmlTag(Cursor begin, Cursor end) {
  std::string_view tag(begin + 1, end);
  if (!tag.ends_with('>')) return;  // The document ends inside the tag.
  tag.remove_suffix(1);
  const bool is_end_tag = tag.starts_with('/');
  if (is_end_tag) tag.remove_prefix(1);
  static constexpr wikicrawl::ByteSet kNameEnds(" \t\n\v\f\r/");
  const std::string_view name = tag.substr(0, kNameEnds.span(tag, false));
  tag.remove_prefix(name.size());
  if (is_end_tag) {
    wikicrawl::html::handler_of(*this).on_end_tag(name);
    return;
  }
  if (!tag.ends_with('/')) mpLiteral = wikicrawl::html::raw_text_element(name);
  wikicrawl::html::handler_of(*this).on_start_tag(name, tag);
}

}  // namespace htmlcxx::HTML
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace wikicrawl::html {

void tokenize(const std::string& document, TokenHandler& handler) {
  const std::span<const char> bytes(document);
  Parser(handler).parse(bytes.begin(), bytes.end());
}

}  // namespace wikicrawl::html
