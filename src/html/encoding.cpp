#include "html/encoding.h"

#include "base/strings.h"
#include "html/document.h"
#include "text/charset.h"
#include "text/unicode.h"

namespace wikicrawl::html {
namespace {

constexpr std::size_t kDeclarationWindow = 8192;

std::string parameter(std::string_view text, std::string_view name) {
  const std::string lower = ascii_lower(text);
  const auto values = tokens(after(after(lower, name), "="), "\"'; ?");
  return values.empty() ? "" : std::string(values[0]);
}

std::string declared_charset(std::string_view bytes) {
  const Document start{std::string(bytes.substr(0, kDeclarationWindow))};
  for (const Node& node : start.root().descendants()) {
    if (!node.is(Tag::Meta)) continue;
    std::string charset = ascii_lower(trim(node.attribute("charset")));
    if (node.attribute_has("http-equiv", "content-type"))
      charset = parameter(node.attribute("content"), "charset");
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if (!charset.empty()) return charset.starts_with("utf-16") ? "utf-8" : charset;
  }
  return bytes.starts_with("<?xml") ? parameter(before(bytes.substr(0, 200), ">"), "encoding") : "";
}

}  // namespace

std::string to_utf8_html(std::string bytes, std::string_view content_type) {
  if (auto text = decode_by_byte_order_mark(bytes)) return std::move(*text);
  const std::string sent = parameter(content_type, "charset");
  if (sent == "utf-8" && is_valid_utf8(bytes)) return bytes;
  if (auto text = decode_charset(bytes, sent)) return std::move(*text);
  if (auto text = decode_charset(bytes, declared_charset(bytes))) return std::move(*text);
  return decode_by_guess(bytes);
}

}  // namespace wikicrawl::html
