#include "html/encoding.h"

#include "base/strings.h"
#include "html/document.h"
#include "text/charset.h"
#include "text/unicode.h"

namespace wikicrawl::html {
namespace {

constexpr std::size_t kDeclarationWindow = 8192;
constexpr const char* kDefaultCharset = "windows-1252";

/// Returns the value of `name` in text such as "text/html; charset=utf-8", in lower case.
std::string parameter(std::string_view text, std::string_view name) {
  const std::string lower = ascii_lower(text);
  const auto values = tokens(after(after(lower, name), "="), "\"'; ?");
  return values.empty() ? "" : std::string(values[0]);
}

/// Returns the charset that a <meta> element or the XML declaration names.
std::string declared_charset(std::string_view bytes) {
  const Document start{std::string(bytes.substr(0, kDeclarationWindow))};
  for (const Node& node : start.root().descendants()) {
    if (!node.is(Tag::Meta)) continue;
    std::string charset = ascii_lower(trim(node.attribute("charset")));
    if (node.attribute_has("http-equiv", "content-type"))
      charset = parameter(node.attribute("content"), "charset");
    // We just read this declaration as ASCII, so a claim of UTF-16 is wrong.
    if (!charset.empty()) return charset.starts_with("utf-16") ? "utf-8" : charset;
  }
  return bytes.starts_with("<?xml") ? parameter(before(bytes.substr(0, 200), ">"), "encoding") : "";
}

/// Finds the charset of a page without a byte order mark, by the HTML standard's steps.
std::string sniff_charset(std::string_view bytes, std::string_view content_type) {
  if (std::string sent = parameter(content_type, "charset"); is_known_charset(sent)) return sent;
  if (std::string declared = declared_charset(bytes); is_known_charset(declared)) return declared;
  const std::string guess = detect_charset(bytes).value_or(kDefaultCharset);
  // ICU takes a few bytes of anything for UTF-16, but markup in that has zero bytes.
  return guess.starts_with("UTF-16") && bytes.find('\0') == std::string_view::npos ? kDefaultCharset : guess;
}

}  // namespace

std::string to_utf8_html(std::string bytes, std::string_view content_type) {
  const std::optional<ByteOrderMark> mark = byte_order_mark(bytes);
  const std::string charset = mark ? std::string(mark->charset) : sniff_charset(bytes, content_type);
  if (mark) bytes.erase(0, mark->size);
  if (equals_ignoring_case(charset, "utf-8") && is_valid_utf8(bytes)) return bytes;  // Saves two copies.
  return decode_charset(bytes, charset).value_or("");
}

}  // namespace wikicrawl::html
