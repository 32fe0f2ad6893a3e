#include "extract/wikitext/blocks.h"

#include "base/strings.h"
#include "extract/wikitext/inline.h"

namespace wikicrawl {
namespace {

std::string_view list_of(char mark) { return mark == '#' ? "ol" : (mark == '*' ? "ul" : "dl"); }
std::string_view item_of(char mark) { return mark == ':' ? "dd" : (mark == ';' ? "dt" : "li"); }

class BlockRenderer {
 public:
  std::string render(std::string_view text) && {
    html_.reserve(text.size() * 2);
    for (; !text.empty(); text = after(text, "\n")) add_line(before(text, "\n"));
    return std::move(html_);
  }

 private:
  void add_line(std::string_view raw) {
    const std::string_view line = trim(raw);
    const bool opens_table =
        line.substr(std::min(line.find_first_not_of(": "), line.size())).starts_with("{|");
    const std::string_view marks =
        opens_table ? "" : raw.substr(0, std::min(raw.find_first_not_of("#*:;"), kMaxWikitextNesting));
    const bool is_heading = raw.starts_with('=') && line.size() > 2 && line.ends_with('=');
    const bool in_table = tables_ > 0 && (line.starts_with('|') || line.starts_with('!'));
    const bool is_prose = !line.empty() && marks.empty() && !is_heading && !opens_table && !in_table &&
                          !line.starts_with("----");
    if (!is_prose && std::exchange(in_paragraph_, false)) html_ += "</p>";
    set_lists(marks);

    if (!marks.empty()) {
      add_item(marks.back(), trim(raw.substr(marks.size())));
    } else if (is_heading) {
      const std::size_t level =
          std::min({line.find_first_not_of('='), line.size() - 1 - line.find_last_not_of('='),
                    (line.size() - 1) / 2, std::size_t{6}});
      const std::string tag = "h" + std::to_string(std::max<std::size_t>(level, 1)) + ">";
      html_.append("<")
          .append(tag)
          .append(line.substr(level, line.size() - (2 * level)))
          .append("</")
          .append(tag);
    } else if (opens_table) {
      ++tables_;
      html_.append("<table ").append(replace_all(after(line, "{|"), "<", "")).append("><tr>");
    } else if (in_table) {
      add_table_line(line);
    } else if (is_prose) {
      html_.append(std::exchange(in_paragraph_, true) ? " " : "<p>").append(line);
    }
  }

  void add_item(char mark, std::string_view text) {
    // "; term : definition"
    const std::size_t colon =
        mark == ';' && !contains(before(text, ":"), "<a ") ? text.find(':') : std::string_view::npos;
    html_ += text.substr(0, colon);
    if (colon != std::string_view::npos) html_.append("<dd>").append(text.substr(colon + 1)).append("</dd>");
  }

  void set_lists(std::string_view marks) {
    std::size_t shared = 0;
    while (shared < std::min(marks.size(), open_.size()) && list_of(marks[shared]) == list_of(open_[shared]))
      ++shared;
    for (; open_.size() > shared; open_.pop_back())
      html_.append("</").append(list_of(open_.back())).append(">");
    if (shared > 0 && shared == marks.size()) html_.append("<").append(item_of(marks.back())).append(">");
    for (const char mark : marks.substr(shared))
      html_.append("<").append(list_of(mark)).append("><").append(item_of(mark)).append(">");
    open_ = marks;
  }

  void add_table_line(std::string_view line) {
    if (line.starts_with("|}")) {
      --tables_;
      html_ += "</table>";
    } else if (line.starts_with("|-")) {
      html_ += "<tr>";
    } else {
      const std::string cells = line[0] == '!' ? replace_all(line.substr(1), "!!", "||")
                                               : std::string(line.substr(line.starts_with("|+") ? 2 : 1));
      // What stands before a single bar is the cell's attributes.
      const std::string spaced = replace_all(cells, "|||", "| ||");  // A template there gave no text.
      for (std::string_view rest = spaced; !rest.empty(); rest = after(rest, "||")) {
        const std::string_view cell = before(rest, "||");
        const bool only_attributes = !contains(cell, "|") && contains(cell, "=\"") && !contains(cell, "<");
        html_.append(line[0] == '!' ? "<th>" : "<td>")
            .append(contains(cell, "|") || only_attributes ? after(cell, "|") : cell);
      }
    }
  }

  std::string html_;
  std::string open_;  ///< The marks of the lists that are open.
  std::size_t tables_ = 0;
  bool in_paragraph_ = false;
};

}  // namespace

std::string render_blocks(std::string_view text) { return BlockRenderer().render(text); }

}  // namespace wikicrawl
