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

template <typename Predicate>
std::string_view take_while(std::string_view& text, const Predicate& predicate) {
  std::size_t size = 0;
  while (size < text.size() && predicate(text[size])) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

/// The name of the element, if all up to its end tag is text.
const char* raw_text_element(std::string_view name) {
  if (name.size() < 5) return nullptr;
  for (const char* raw : {"script", "style", "title", "textarea"}) {
    if (equals_ignoring_case(name, raw)) return raw;
  }
  return nullptr;
}

}  // namespace
}  // namespace wikicrawl::html

// htmlcxx finds the tokens. Its own hooks then copy each one three times and cut names such as
// "my-tag" short, so for this file's iterator type they are replaced by ones that pass on views.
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
  if (mpLiteral != nullptr) return from;       // In a script, "<!--" hides no end tag.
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
  if (!tag.ends_with('>')) return;  // The document ends inside it.
  tag.remove_suffix(1);
  const bool is_end_tag = tag.starts_with('/');
  if (is_end_tag) tag.remove_prefix(1);
  const std::string_view name =
      wikicrawl::html::take_while(tag, [](char c) { return !wikicrawl::is_space(c) && c != '/'; });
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

bool AttributeScanner::next() {
  take_while(rest_, [](char c) { return is_space(c) || c == '/'; });
  if (rest_.empty()) return false;
  name_ = take_while(rest_, [](char c) { return c != '=' && !is_space(c) && c != '/'; });
  value_ = {};
  take_while(rest_, is_space);
  if (!rest_.starts_with('=')) return true;
  rest_.remove_prefix(1);
  take_while(rest_, is_space);
  if (rest_.starts_with('"') || rest_.starts_with('\'')) {
    value_ = rest_.substr(1, rest_.find(rest_[0], 1) - 1);
    rest_.remove_prefix(std::min(value_.size() + 2, rest_.size()));
  } else {
    value_ = take_while(rest_, [](char c) { return !is_space(c); });
  }
  return true;
}

}  // namespace wikicrawl::html
