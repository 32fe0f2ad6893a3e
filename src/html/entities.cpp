#include "html/entities.h"

#include "base/strings.h"
#include "base/tables.h"
#include "text/charset.h"
#include "text/unicode.h"

namespace wikicrawl::html {
namespace {

constexpr std::size_t kLongestEntityName = 32;
constexpr std::size_t kLongestEntityNameWithoutSemicolon = 6;
constexpr char32_t kLastCodePoint = 0x10FFFF;

const StringMap<std::string>& named_characters() {
  static const StringMap<std::string> table = [] {
    StringMap<std::string> names;
    for (const TableRow& row : read_table("html_entities.tsv")) {
      std::string& text = names[std::string(row[0])];
      for (std::size_t i = 1; i < row.size(); ++i) {
        append_code_point(text, static_cast<char32_t>(parse_integer(row[i]).value_or(0)));
      }
    }
    return names;
  }();
  return table;
}

// Both take what follows the ampersand, and return how much of it they used.

std::size_t append_numeric(std::string_view rest, std::string& out) {
  const bool hex = rest.size() > 1 && to_lower(rest[1]) == 'x';
  const std::size_t first = hex ? 2 : 1;
  std::size_t end = first;
  char32_t value = 0;
  for (; end < rest.size() && (hex ? hex_value(rest[end]) >= 0 : is_digit(rest[end])); ++end) {
    value = std::min<char32_t>((value * (hex ? 16 : 10)) + hex_value(rest[end]), kLastCodePoint + 1);
  }
  if (end == first) return 0;
  if (value >= 0x80 && value < 0xA0) {  // Browsers read these as windows-1252.
    out += decode_charset(std::string(1, static_cast<char>(value)), "windows-1252").value_or("");
  } else {
    const bool valid = value != 0 && value <= kLastCodePoint && (value < 0xD800 || value > 0xDFFF);
    append_code_point(out, valid ? value : kReplacementCharacter);
  }
  return rest.substr(end).starts_with(';') ? end + 1 : end;
}

std::size_t append_named(std::string_view rest, bool in_attribute, std::string& out) {
  std::size_t letters = 0;
  while (letters < std::min(rest.size(), kLongestEntityName) && is_alnum(rest[letters])) ++letters;
  const auto& names = named_characters();
  auto found = names.find(rest.substr(0, letters + 1));
  for (std::size_t size = std::min(letters, kLongestEntityNameWithoutSemicolon);
       found == names.end() && size > 1; --size) {
    if (in_attribute && (size < letters || rest.substr(size).starts_with('='))) return 0;
    found = names.find(rest.substr(0, size));
  }
  if (found == names.end()) return 0;
  out += found->second;
  return found->first.size();
}

std::string decode(std::string_view raw, bool in_attribute) {
  std::string out;
  for (std::size_t at = raw.find('&'); at != std::string_view::npos; at = raw.find('&')) {
    out += raw.substr(0, at);
    raw.remove_prefix(at + 1);
    const std::size_t used =
        raw.starts_with('#') ? append_numeric(raw, out) : append_named(raw, in_attribute, out);
    if (used == 0) out += '&';
    raw.remove_prefix(used);
  }
  return out.append(raw);
}

}  // namespace

std::string decode_text(std::string_view raw) { return decode(raw, false); }

std::string decode_attribute(std::string_view raw) { return decode(raw, true); }

}  // namespace wikicrawl::html
