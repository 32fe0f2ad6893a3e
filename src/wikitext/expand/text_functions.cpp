#include <algorithm>

#include "html/entities.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "wikitext/expand/functions.h"

namespace wikicrawl::wikitext {
namespace {

std::string plain_argument(const FunctionCall& call, std::size_t index) {
  return call.expander.state.markers.remove(call.argument(index));
}

std::int64_t length_of(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; });
}

std::size_t offset_of(std::string_view text, std::int64_t characters) {
  std::size_t offset = 0;
  for (; characters > 0 && offset < text.size(); --characters) next_code_point(text, offset);
  return offset;
}

/// Returns a start and an end within `size` items. Negative numbers count from the end, and a length of 0
/// means all.
std::pair<std::int64_t, std::int64_t> slice(std::int64_t size, std::int64_t start, std::int64_t length) {
  start = std::clamp<std::int64_t>(start < 0 ? size + start : start, 0, size);
  return {start, std::clamp(length > 0 ? start + length : size + length, start, size)};
}

/// Leaves the strip markers as they are.
std::string change_case(std::string_view text, std::string (*change)(std::string_view)) {
  std::string changed;
  while (contains(text, "\x7F")) {
    changed += change(before(text, "\x7F"));
    text.remove_prefix(text.find('\x7F'));
    const std::size_t size = std::max<std::size_t>(StripMarkers::size_at_start(text), 1);
    changed += text.substr(0, size);
    text.remove_prefix(size);
  }
  return changed + change(text);
}

std::string padding_for(const FunctionCall& call) {
  constexpr std::int64_t kLongest = 500;
  const std::string filler = call.size() > 2 ? plain_argument(call, 2) : "0";
  const std::int64_t lacking = std::min(call.integer(1), kLongest) - length_of(*call.first);
  std::string padding;
  for (std::int64_t count = 0; !filler.empty() && count < lacking;
       count += std::max<std::int64_t>(length_of(filler), 1))
    padding += filler;
  return padding.substr(0, offset_of(padding, lacking));
}

std::string encode_url(const FunctionCall& call) {
  const std::string text = plain_argument(call, 0);
  const std::string mode = ascii_lower(call.argument(1));
  if (mode == "wiki") return encode_title(text);
  const std::string encoded = percent_encode_all_but(text, "");
  return mode == "path" ? encoded : replace_all(replace_all(encoded, "%20", "+"), "~", "%7E");
}

std::string title_parts(const FunctionCall& call) {
  const auto title = call.site().parse_title(*call.first);
  if (!title) return call.argument(0);
  const std::string text = call.site().full_text(*title);
  const auto parts = split(text, '/');
  const std::int64_t first = call.integer(2);
  const auto [start, end] = slice(std::ssize(parts), first > 0 ? first - 1 : first, call.integer(1));
  return join(Strings(parts.begin() + start, parts.begin() + end), "/");
}

std::string needle_of(const FunctionCall& call) {
  std::string needle = plain_argument(call, 1);
  return needle.empty() ? " " : needle;
}

std::string position(const FunctionCall& call, bool from_end) {
  const std::string text = plain_argument(call, 0);
  const std::size_t found =
      from_end ? text.rfind(needle_of(call)) : text.find(needle_of(call), offset_of(text, call.integer(2)));
  if (found == std::string::npos) return from_end ? "-1" : "";
  return std::to_string(length_of(std::string_view(text).substr(0, found)));
}

std::string substring(const FunctionCall& call) {
  const std::string text = plain_argument(call, 0);
  const auto [start, end] = slice(length_of(text), call.integer(1), call.integer(2));
  return text.substr(offset_of(text, start), offset_of(text, end) - offset_of(text, start));
}

/// Splits the first argument at the second, into at most `limit` pieces if that is above 0.
Strings explode(const FunctionCall& call, std::int64_t limit) {
  const std::string text = plain_argument(call, 0);
  const std::string needle = needle_of(call);
  Strings pieces;
  std::string_view rest = text;
  for (; contains(rest, needle) && std::ssize(pieces) + 1 != limit; rest = after(rest, needle))
    pieces.emplace_back(before(rest, needle));
  pieces.emplace_back(rest);
  call.expander.spend(pieces.size());
  return pieces;
}

std::string replace(const FunctionCall& call) {
  const std::int64_t limit = call.argument(3).empty() ? -1 : call.integer(3);
  const Strings pieces = explode(call, limit + 1);
  const std::string replacement = plain_argument(call, 2);
  call.expander.spend(pieces.size() * replacement.size() / 16);
  return join(pieces, replacement);
}

std::string piece(const FunctionCall& call) {
  const Strings pieces = explode(call, call.integer(3));
  const std::int64_t index = call.integer(2) < 0 ? call.integer(2) + std::ssize(pieces) : call.integer(2);
  return index >= 0 && index < std::ssize(pieces) ? pieces[static_cast<std::size_t>(index)] : "";
}

/// Escapes an attribute's value within wikitext, which a browser then decodes as a URL's fragment.
std::string escape_anchor(std::string_view anchor) {
  static const std::map<char, std::string_view> references{
      {'&', "&amp;"},  {'<', "&lt;"},   {'>', "&gt;"},  {'"', "&quot;"}, {'\'', "&#039;"},
      {'{', "&#123;"}, {'}', "&#125;"}, {'[', "&#91;"}, {']', "&#93;"},  {'|', "&#124;"}};
  std::string safe;
  for (std::size_t i = 0; i < anchor.size(); ++i) {
    const auto reference = references.find(anchor[i]);
    safe += reference != references.end()         ? reference->second
            : anchor.substr(i).starts_with("://") ? "&#58;"
                                                  : anchor.substr(i, 1);
    if (anchor[i] == '%' && i + 2 < anchor.size() && hex_value(anchor[i + 1]) >= 0 &&
        hex_value(anchor[i + 2]) >= 0)
      safe += "25";
  }
  return safe;
}

}  // namespace

FunctionTable text_functions() {
  using Call = const FunctionCall&;
  return {
      {"lc", [](Call call) { return change_case(*call.first, Language::lower_case); }},
      {"uc", [](Call call) { return change_case(*call.first, Language::upper_case); }},
      {"lcfirst", [](Call call) { return call.site().language.lower_case_first(*call.first); }},
      {"ucfirst", [](Call call) { return call.site().language.upper_case_first(*call.first); }},
      {"padleft", [](Call call) { return padding_for(call).append(*call.first); }},
      {"padright", [](Call call) { return call.argument(0) + padding_for(call); }},
      {"urlencode", encode_url},
      {"urldecode", [](Call call) { return printable(percent_decode(replace_all(*call.first, "+", " "))); }},
      {"anchorencode", [](Call call) { return encode_anchor(plain_argument(call, 0)); }},
      {"isbn", [](Call call) { return "ISBN " + call.argument(0); }},
      {"titleparts", title_parts},
      {"len", [](Call call) { return std::to_string(length_of(plain_argument(call, 0))); }},
      {"pos", [](Call call) { return position(call, false); }},
      {"rpos", [](Call call) { return position(call, true); }},
      {"sub", substring},
      {"count", [](Call call) { return std::to_string(explode(call, 0).size() - 1); }},
      {"replace", replace},
      {"explode", piece},
  };
}

std::string encode_anchor(std::string_view wikitext) {
  std::string text;
  for (std::size_t link = std::string::npos; !wikitext.empty();) {
    std::size_t size = 1;
    if (wikitext.starts_with("[[") || wikitext.starts_with("]]")) {
      link = wikitext[0] == '[' ? text.size() : std::string::npos;
      size = 2;
    } else if (wikitext.starts_with("''")) {
      size = ByteSet("'").span(wikitext);
    } else if (wikitext[0] == '|' && link != std::string::npos) {
      text.resize(link);
    } else if (const std::size_t end =
                   wikitext[0] == '<' ? wikitext.substr(0, 500).find('>') : std::string::npos;
               end != std::string::npos) {
      size = end + 1;
    } else {
      text += wikitext[0];
    }
    wikitext.remove_prefix(size);
  }
  const std::string decoded = html::decode_text(text);
  const auto words = tokens(decoded, " _\n\t");
  return escape_anchor(join(Strings(words.begin(), words.end()), "_"));
}

}  // namespace wikicrawl::wikitext
