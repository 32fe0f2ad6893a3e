#include "wikitext/render/blocks.h"

#include "base/strings.h"
#include "html/tag.h"
#include "wikitext/render/lines.h"

namespace wikicrawl::wikitext {
namespace {

std::string_view list_of(char mark) { return mark == '#' ? "ol" : (mark == '*' ? "ul" : "dl"); }
std::string_view item_of(char mark) { return mark == ':' ? "<dd>" : (mark == ';' ? "<dt>" : "<li>"); }

/// Returns the colon of "; term : definition", which lies outside any element and address.
std::size_t find_colon(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (text[i] == ':' && depth <= 0 && !rest.starts_with("://")) return i;
    if (text[i] != '<') continue;
    if (!rest.starts_with("<br") && !rest.starts_with("<img") && !rest.starts_with("<wbr"))
      depth += rest.starts_with("</") ? -1 : 1;
    i += before(rest, ">").size();
  }
  return std::string_view::npos;
}

/// What a line's block-level tags mean for paragraphs.
struct BlockTags {
  explicit BlockTags(std::string_view line) {
    static constexpr ByteSet kName("", true);
    for (line = after(line, "<"); !line.empty(); line = after(line, "<")) {
      const bool is_end = line.starts_with('/');
      const std::string_view name = line.substr(is_end ? 1 : 0, kName.span(line.substr(is_end ? 1 : 0)));
      const html::TagInfo info = html::tag_info(name);
      if (!info.block || name == "br" || name == "dd" || name == "dt" || name == "caption") continue;
      const bool is_cell = name == "td" || name == "th";
      const bool holds_paragraphs = name == "div" || name == "blockquote" || name == "center" || name == "hr";
      has_any = true;
      allows_paragraphs |= holds_paragraphs || (name != "tr" && is_cell != is_end);
      if (name == "blockquote") is_in_quotation = !is_end;
    }
  }

  bool has_any = false;
  bool allows_paragraphs = false;  ///< On the lines that follow.
  std::optional<bool> is_in_quotation;
};

class BlockRenderer {
 public:
  std::string render(std::string_view text) && {
    html_.reserve(text.size() + (text.size() / 4));
    for_each_line(text, [&](std::string_view line) { add_line(line); });
    set_lists("");
    set_paragraph("");
    return std::move(html_);
  }

 private:
  void add_line(std::string_view line) {
    static constexpr ByteSet kMarks("#*:;");
    const std::size_t mark_count = kMarks.span(line);
    const std::string_view marks = line.substr(0, std::min(mark_count, kMaxListDepth));
    if (!marks.empty()) set_paragraph("");
    set_lists(marks);
    if (marks.empty()) return add_text(line);

    const std::string_view text = trim(line.substr(mark_count));
    const std::size_t colon = marks.back() == ';' ? find_colon(text) : std::string_view::npos;
    html_ += text.substr(0, colon);
    if (colon != std::string_view::npos) html_.append("<dd>").append(text.substr(colon + 1));
  }

  void add_text(std::string_view line) {
    if (const BlockTags tags(line); tags.has_any) {
      set_paragraph("");
      allows_paragraphs_ = tags.allows_paragraphs;
      is_in_quotation_ = tags.is_in_quotation.value_or(is_in_quotation_);
    } else if (allows_paragraphs_) {
      const bool is_blank = trim(line).empty();
      const bool is_indented =
          line.starts_with(' ') && (!is_blank || paragraph_ == "pre") && !is_in_quotation_;
      set_paragraph(is_indented ? "pre" : is_blank ? "" : "p");
    }
    html_.append(line).push_back('\n');
  }

  /// Opens a paragraph with this element, or none if that is empty.
  void set_paragraph(std::string_view element) {
    if (element == paragraph_) return;
    if (!paragraph_.empty()) html_.append("</").append(paragraph_).push_back('>');
    if (!element.empty()) html_.append("<").append(element).push_back('>');
    paragraph_ = element;
  }

  void set_lists(std::string_view marks) {
    std::size_t shared = 0;
    while (shared < std::min(marks.size(), lists_.size()) &&
           list_of(marks[shared]) == list_of(lists_[shared]))
      ++shared;
    for (; lists_.size() > shared; lists_.pop_back())
      html_.append("</").append(list_of(lists_.back())).push_back('>');
    if (shared > 0 && shared == marks.size()) html_ += item_of(marks.back());
    for (const char mark : marks.substr(shared))
      html_.append("<").append(list_of(mark)).append(">").append(item_of(mark));
    lists_ = marks;
  }

  std::string html_;
  std::string lists_;  ///< The marks of those that are open.
  std::string_view paragraph_;
  bool allows_paragraphs_ = true;
  bool is_in_quotation_ = false;
};

}  // namespace

std::string render_blocks(std::string_view text) { return BlockRenderer().render(text); }

}  // namespace wikicrawl::wikitext
