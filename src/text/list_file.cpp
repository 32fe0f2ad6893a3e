#include "text/list_file.h"

#include <array>

#include "base/compression.h"
#include "base/error.h"
#include "base/files.h"
#include "text/text_file.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::array<std::string_view, 8> kColumnNames{"word", "words", "title",      "titles",
                                                       "url",  "urls",  "page_title", "page title"};
constexpr std::size_t kLargestList = std::size_t{2} << 30U;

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

/// Splits a line by RFC 4180, without line ends within cells, which no word or title has. Nothing if a quote
/// is not closed.
std::optional<Strings> csv_cells(std::string_view line, char separator) {
  Strings cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quoted && line.substr(i).starts_with("\"\"")) {
      cells.back() += line[++i];
    } else if (line[i] == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (line[i] == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  for (std::string& cell : cells) {
    // Remove the apostrophe that stops spreadsheets from reading a cell as a formula.
    if (cell.size() > 1 && cell[0] == '\'' && has(std::string_view("=+-@"), cell[1])) cell.erase(0, 1);
  }
  return quoted ? std::nullopt : std::optional(cells);
}

class ListReader {
 public:
  explicit ListReader(std::string_view name) : name_(name), is_csv_(contains(ascii_lower(name), ".csv")) {}

  /// Returns the line's item, or an empty string.
  std::string read(std::string_view line) {
    ++number_;
    const std::string_view content = trim(line);
    if (content.empty() || content == "#" || content.starts_with("# ") ||
        (is_csv_ && content.starts_with("sep=")))
      return "";
    if (is_csv_ && !separator_known_) choose_separator(content);
    const Strings cells = cells_of(is_csv_ ? line : content);
    if (std::ranges::all_of(cells, [](const std::string& cell) { return trim(cell).empty(); })) return "";
    if (std::exchange(is_first_, false) && take_heading(cells)) return "";
    return column_ < cells.size() ? tidy(cells[column_]) : "";
  }

  [[nodiscard]] const std::string& heading() const { return heading_; }

 private:
  void choose_separator(std::string_view line) {
    for (const char candidate : {',', ';', '\t'}) {
      if (csv_cells(line, candidate).value_or(Strings{}).size() < 2) continue;
      separator_ = candidate;
      separator_known_ = true;
    }
  }

  [[nodiscard]] Strings cells_of(std::string_view line) const {
    if (!is_csv_) {
      const auto cells = split(line, '\t');
      return {cells.begin(), cells.end()};
    }
    auto cells = csv_cells(line, separator_);
    if (!cells)
      fail_usage(fmt::format("{}:{}: a quotation mark is not closed", name_, number_),
                 "Put each item on one line.");
    return std::move(*cells);
  }

  bool take_heading(const Strings& cells) {
    if (has(cells, "page_namespace"))
      fail_usage(fmt::format("{} lists the titles of all namespaces", name_), "Use all-titles-in-ns0.");
    // In a plain list, or next to a count, "word" is an item and not a heading.
    const bool is_table = is_csv_ || cells.size() > 1 || cells[0] == "page_title";
    if (!is_table || std::ranges::any_of(cells, [](const std::string& cell) {
          return parse_integer(trim(cell)).has_value();
        }))
      return false;
    const auto found = std::ranges::find_if(
        cells, [](const std::string& cell) { return has(kColumnNames, ascii_lower(tidy(cell))); });
    if (found == cells.end()) return false;
    column_ = static_cast<std::size_t>(found - cells.begin());
    heading_ = ascii_lower(tidy(*found));
    return true;
  }

  std::string_view name_;
  bool is_csv_;
  char separator_ = ',';
  bool separator_known_ = false;
  bool is_first_ = true;
  std::size_t number_ = 0;
  std::size_t column_ = 0;
  std::string heading_;
};

}  // namespace

std::string list_text(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
      bytes.starts_with("{\\rtf")) {
    fail_usage(fmt::format("{} is a spreadsheet or a document", name), "Save it as text or CSV, in UTF-8.");
  }
  if (!is_gzip(bytes)) return decode_text_file(bytes, name);
  const Inflated list = inflate(bytes, kLargestList);
  if (list.status != Inflated::Status::Ok)
    fail_input(fmt::format("{} is a gzip file that is truncated, damaged or over 2 GiB", name),
               "Download it again.");
  return decode_text_file(list.bytes, name);
}

std::string visit_list(std::string_view bytes, std::string_view name,
                       const std::function<void(std::string)>& visit) {
  const std::string text = list_text(bytes, name);
  ListReader reader(name);
  for (std::string_view rest = text; !rest.empty(); rest = after(rest, "\n")) {
    if (std::string item = reader.read(before(rest, "\n")); !item.empty()) visit(std::move(item));
  }
  return reader.heading();
}

Strings parse_list(std::string_view bytes, std::string_view name) {
  Strings items;
  visit_list(bytes, name, [&](std::string item) { items.push_back(std::move(item)); });
  return items;
}

Strings read_list_file(const std::string& path) { return parse_list(read_file(path), path); }

}  // namespace wikicrawl
