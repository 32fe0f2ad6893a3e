#include "wikitext/render/tables.h"

#include "wikitext/render/lines.h"
#include "wikitext/render/sanitizer.h"

namespace wikicrawl::wikitext {
namespace {

class TableRenderer {
 public:
  explicit TableRenderer(const PageState& state) : state_(state) {}

  std::string render(std::string_view text) && {
    html_.reserve(text.size() + (text.size() / 4));
    for_each_line(text, [&](std::string_view line) {
      add_line(line);
      html_ += '\n';
    });
    html_.pop_back();
    while (!open_.empty()) close_table();
    return std::move(html_);
  }

 private:
  struct Table {
    bool is_indented = false;
    bool is_implied = false;                   ///< A missing template must have opened it.
    std::optional<std::string_view> row = "";  ///< The attributes of a row that has no cell yet.
  };

  void add_line(std::string_view raw) {
    const std::string_view line = trim(raw);
    const std::string_view unindented = trim(line.substr(std::min(line.find_first_not_of(':'), line.size())));
    if (unindented.starts_with("{|")) {
      open_.push_back({.is_indented = line[0] == ':'});
      html_.append(line[0] == ':' ? "<dl><dd><table" : "<table")
          .append(sanitize_attributes(unindented.substr(2), state_))
          .push_back('>');
      return;
    }
    if (!open_.empty() && open_.back().is_implied && (line.empty() || line.starts_with('='))) {
      close_table();
      html_ += '\n';
    }
    if (open_.empty() && state_.lacks_templates &&
        (raw.starts_with('|') || (raw.starts_with('!') && contains(raw, "|")))) {
      open_.push_back({.is_implied = true});
      html_ += "<table>";
    }
    if (open_.empty() || (!line.starts_with('|') && !line.starts_with('!'))) {
      html_ += raw;
    } else if (line.starts_with("|}")) {
      close_table();
      html_ += line.substr(2);
    } else if (line.starts_with("|-")) {
      open_.back().row = line.substr(std::min(line.find_first_not_of('-', 1), line.size()));
      html_ += "</tr>";
    } else if (line.starts_with("|+")) {
      add_cells("<caption", line.substr(2));
    } else {
      if (const auto row = std::exchange(open_.back().row, std::nullopt))
        html_.append("<tr").append(sanitize_attributes(*row, state_)).push_back('>');
      add_cells(line[0] == '!' ? "<th" : "<td",
                line[0] == '!' ? replace_all(line.substr(1), "!!", "||") : line.substr(1));
    }
  }

  void add_cells(std::string_view tag, std::string_view line) {
    // A missing template may have been the content between a cell's attributes and the next cell.
    const std::string spaced = state_.lacks_templates ? replace_all(line, "|||", "| ||") : "";
    std::string_view cells = spaced.empty() ? line : spaced;
    for (bool is_last = false; !is_last; cells = after(cells, "||")) {
      is_last = !contains(cells, "||");
      const std::string_view cell = before(cells, "||");
      const std::string_view head = before(cell, "|");
      const bool has_attributes = head.size() < cell.size() && !contains(head, "[[") && !contains(head, "-{");
      // A missing template may have held the bar and the content that follow the attributes.
      const bool is_only_attributes = state_.lacks_templates && head.size() == cell.size() &&
                                      contains(cell, "=\"") && !contains(cell, "<") && !contains(cell, "[");
      html_.append(tag)
          .append(has_attributes || is_only_attributes ? sanitize_attributes(head, state_) : "")
          .push_back('>');
      html_ += trim(has_attributes || is_only_attributes ? after(cell, "|") : cell);
    }
  }

  void close_table() {
    html_ += open_.back().is_indented ? "</table></dl>" : "</table>";
    open_.pop_back();
  }

  const PageState& state_;
  std::string html_;
  std::vector<Table> open_;
};

}  // namespace

std::string render_tables(std::string text, const PageState& state) {
  const bool may_have_one = contains(text, "{|") || (state.lacks_templates && contains(text, "\n|"));
  return may_have_one ? TableRenderer(state).render(text) : std::move(text);
}

}  // namespace wikicrawl::wikitext
