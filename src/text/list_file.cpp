#include "text/list_file.h"

#include <array>

#include "base/error.h"
#include "base/files.h"
#include "text/text_file.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::array<std::string_view, 6> kColumnNames{"word",   "words", "title",
                                                       "titles", "url",   "page_title"};

std::string tidy(std::string_view item) {
  std::string text;
  for (std::size_t offset = 0; offset < item.size();) {
    const char32_t c = next_code_point(item, offset);
    if (is_white_space(c)) {
      if (!text.empty() && text.back() != ' ') text += ' ';
    } else if (!is_invisible(c)) {
      append_code_point(text, c);
    }
  }
  return to_nfc(trim(text));
}

/// RFC 4180, but for line ends within a cell, which no word or title has.
std::string first_cell(std::string_view line, std::string_view separators, std::string_view name,
                       std::size_t number) {
  line = line.substr(std::min(line.find_first_not_of(' '), line.size()));
  std::string cell;
  if (!line.starts_with('"')) {
    cell = line.substr(0, line.find_first_of(separators));
  } else {
    std::size_t i = 1;
    for (; i < line.size() && (line[i] != '"' || line.substr(i).starts_with("\"\"")); ++i)
      cell += line[line[i] == '"' ? ++i : i];
    if (i == line.size())
      fail_usage("{}:{}: a quotation mark is not closed. Put each item on one line.", name, number);
  }
  // The mark that keeps a spreadsheet from reading a formula.
  if (cell.size() > 1 && cell[0] == '\'' && has(std::string_view("=+-@"), cell[1])) cell.erase(0, 1);
  return cell;
}

}  // namespace

Strings parse_list(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
      bytes.starts_with("{\\rtf")) {
    fail_usage("{} is a spreadsheet or a document. Save it as text or CSV, in UTF-8.", name);
  }
  const bool is_csv = ascii_lower(name).ends_with(".csv");
  const std::string text = decode_text_file(bytes, name);
  Strings items;
  bool is_first = true;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string_view content = trim(line);
    if (content.empty() || content == "#" || content.starts_with("# ") ||
        (is_csv && content.starts_with("sep=")))
      continue;
    std::string item = tidy(is_csv ? first_cell(line, ",;\t", name, number) : before(content, "\t"));
    if (item.empty()) continue;
    // In a plain list, "word" is a word.
    const bool is_table = is_csv || contains(content, "\t") || item == "page_title";
    const bool is_data_row = std::ranges::any_of(content, is_digit);
    if (!(std::exchange(is_first, false) && is_table && !is_data_row && has(kColumnNames, ascii_lower(item))))
      items.push_back(std::move(item));
  }
  return items;
}

Strings read_list_file(const std::string& path) { return parse_list(read_file(path), path); }

}  // namespace wikicrawl
