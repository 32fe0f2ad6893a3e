#include "wikitext/render/sanitizer.h"

#include "html/tokenizer.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns the size of the tag or comment that the text starts with, after appending what remains of it; else
/// 0.
std::size_t append_tag(std::string& html, std::string_view text, const PageState& state) {
  static const StringSet& elements = vocabulary("html");
  static constexpr ByteSet kName("", true);
  static constexpr ByteSet kBrackets("<>");
  if (text.starts_with("<!--")) return std::min(before(text, "-->").size() + 3, text.size());
  const bool is_end = text.starts_with("</");
  const std::string_view rest = text.substr(is_end ? 2 : 1);
  const std::string_view inside = rest.substr(0, kBrackets.span(rest, false));
  if (!rest.substr(inside.size()).starts_with('>')) return 0;
  const std::string name = ascii_lower(inside.substr(0, kName.span(inside)));
  std::string_view attributes = inside.substr(name.size());
  if (!elements.contains(name) || (!attributes.empty() && !is_space(attributes[0]) && attributes[0] != '/'))
    return 0;
  if (attributes.ends_with('/')) attributes.remove_suffix(1);
  html.append(is_end ? "</" : "<").append(name);
  if (!is_end && !attributes.empty()) html += sanitize_attributes(attributes, state);
  html += '>';
  return inside.size() + (is_end ? 3 : 2);
}

}  // namespace

std::string sanitize_html(std::string_view text, const PageState& state) {
  std::string html;
  html.reserve(text.size());
  while (contains(text, "<")) {
    html += before(text, "<");
    text.remove_prefix(text.find('<'));
    const std::size_t size = append_tag(html, text, state);
    if (size == 0) html += "&lt;";
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return html.append(text);
}

std::string escape_stray_ampersands(std::string_view html) {
  static constexpr ByteSet kName("#", true);
  std::string escaped;
  while (contains(html, "&")) {
    escaped += before(html, "&");
    html = after(html, "&");
    escaped += html.substr(kName.span(html)).starts_with(';') ? "&" : "&amp;";
  }
  return escaped.append(html);
}

std::string sanitize_attributes(std::string_view attributes, const PageState& state) {
  static const StringSet& allowed = vocabulary("attribute");
  const std::string restored =
      contains(attributes, "\x7F") ? state.markers.restore(std::string(attributes), std::nullopt) : "";
  std::string html;
  for (html::AttributeScanner scanner(contains(attributes, "\x7F") ? restored : attributes);
       scanner.next();) {
    const std::string name = ascii_lower(scanner.name());
    if (!allowed.contains(name)) continue;
    const std::string start = " " + name + "=\"";
    // The last one counts.
    if (const std::size_t earlier = html.find(start); earlier != std::string::npos)
      html.erase(earlier, html.find('"', earlier + start.size()) + 1 - earlier);
    html += start;
    append_attribute_value(html, trim(scanner.raw_value()));
    html += '"';
  }
  return html;
}

void append_attribute_value(std::string& html, std::string_view value) {
  static constexpr ByteSet kMarkup("<>\"'[]{|=_\n\x7F");
  while (!value.empty()) {
    const std::size_t plain = kMarkup.span(value, false);
    html += value.substr(0, plain);
    if (plain == value.size()) break;
    // Classes and ids are compared as they are written, so a single underscore stays.
    const char c = value[plain];
    if (c == '\n' || c == '\x7F' || (c == '_' && !html.ends_with('_'))) {
      html += c == '_' ? c : ' ';
    } else {
      html.append("&#").append(std::to_string(c)).push_back(';');
    }
    value.remove_prefix(plain + 1);
  }
}

std::string_view attribute_value(std::string_view attributes, std::string_view name) {
  for (html::AttributeScanner scanner(attributes); scanner.next();) {
    if (equals_ignoring_case(scanner.name(), name)) return trim(scanner.raw_value());
  }
  return {};
}

}  // namespace wikicrawl::wikitext
