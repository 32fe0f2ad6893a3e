#include "wikitext/render/quotes.h"

#include "base/strings.h"
#include "wikitext/render/lines.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::size_t kItalic = 2;
constexpr std::size_t kBold = 3;
constexpr std::size_t kBoth = 5;

/// A run of apostrophes that is markup.
struct Mark {
  std::size_t begin;
  std::size_t size;
};

void find_marks(std::string_view line, std::vector<Mark>& marks) {
  marks.clear();
  for (std::size_t at = line.find("''"); at != std::string_view::npos; at = line.find("''", at)) {
    const std::size_t end = std::min(line.find_first_not_of('\'', at), line.size());
    const std::size_t size = end - at == 4 ? kBold : std::min(end - at, kBoth);
    marks.push_back({end - size, size});
    at = end;
  }
}

/// If neither bold nor italics would close, one bold mark is an apostrophe and an italic mark, as in
/// l'''amour''. It is the first after a one-letter word, else after a longer one, else after a space.
void balance(std::string_view line, std::vector<Mark>& marks) {
  const auto is_odd = [&](std::size_t other) {
    return std::ranges::count_if(marks, [&](const Mark& mark) { return mark.size != other; }) % 2 == 1;
  };
  if (!is_odd(kBold) || !is_odd(kItalic)) return;
  const auto rank = [&](const Mark& mark) {
    const std::string_view left = line.substr(0, mark.begin);
    if (mark.size != kBold) return 3;
    return left.ends_with(' ') ? 2 : left.size() >= 2 && left[left.size() - 2] == ' ' ? 0 : 1;
  };
  if (Mark& best = *std::ranges::min_element(marks, {}, rank); best.size == kBold)
    best = {best.begin + 1, kItalic};
}

/// `open` has 'b' and 'i' for the open elements, the outermost first.
void toggle(char element, std::string& open, std::string& html) {
  if (open.find(element) == std::string::npos) {
    open += element;
    html.append({'<', element, '>'});
    return;
  }
  const char inner = open.back();
  html.append({'<', '/', inner, '>'});
  if (inner != element) html.append({'<', '/', element, '>', '<', inner, '>'});
  std::erase(open, element);
}

void append_line(std::string& html, std::string_view line, const std::vector<Mark>& marks) {
  std::string open;
  std::size_t done = 0;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Mark& mark = marks[i];
    html += line.substr(done, mark.begin - done);
    done = mark.begin + mark.size;
    const bool italics_close_next = i + 1 < marks.size() && marks[i + 1].size == kItalic;
    const bool starts_with_bold =
        mark.size == kBoth ? (open.empty() ? italics_close_next : open.back() == 'b') : mark.size == kBold;
    toggle(starts_with_bold ? 'b' : 'i', open, html);
    if (mark.size == kBoth) toggle(starts_with_bold ? 'i' : 'b', open, html);
  }
  html += line.substr(done);
  while (!open.empty()) toggle(open.back(), open, html);
}

}  // namespace

std::string render_quotes(std::string_view text) {
  std::string html;
  html.reserve(text.size() + (text.size() / 8));
  std::vector<Mark> marks;
  for_each_line(text, [&](std::string_view line) {
    find_marks(line, marks);
    balance(line, marks);
    append_line(html, line, marks);
    html += '\n';
  });
  html.pop_back();
  return html;
}

}  // namespace wikicrawl::wikitext
