#include "views/markdown/inline_text.h"

#include "text/unicode.h"
#include "views/markdown/escape.h"

namespace wikicrawl::markdown {
namespace {

using Kind = Span::Kind;

/// A span, cut to the part of the block that is written.
struct Markup {
  const Span* span;
  std::uint32_t begin;
  std::uint32_t end;

  [[nodiscard]] bool is_emphasis() const {
    return span->kind == Kind::Strong || span->kind == Kind::Emphasis;
  }
};

/// Returns whether CommonMark takes asterisks between these two characters for an edge of emphasis.
bool can_be_edge(char32_t inner, char32_t outer) {
  const bool is_outer_clear = outer < 0x80 && !is_alnum(static_cast<char>(outer));
  return outer != '*' && inner != ' ' &&
         (is_outer_clear || is_letter(inner) || is_mark(inner) || (inner >= '0' && inner <= '9'));
}

class InlineWriter {
 public:
  InlineWriter(const Article& article, const Style& style, std::vector<Markup> markups, std::uint32_t end)
      : article_(article), text_(article.page.text), style_(style), markups_(std::move(markups)), end_(end) {}

  std::string write(std::uint32_t begin) && {
    write_range(begin, end_, true);
    return std::move(out_);
  }

 private:
  void write_range(std::uint32_t from, std::uint32_t to, bool takes_rest = false) {
    while (next_ < markups_.size() && (markups_[next_].begin < to || takes_rest)) {
      Markup markup = markups_[next_++];
      if (markup.begin < from) continue;  // It is within code or a formula.
      write_text(from, markup.begin);
      from = markup.end = std::min(markup.end, to);
      write_markup(markup);
    }
    write_text(from, to);
  }

  void write_text(std::uint32_t from, std::uint32_t to) {
    if (from == to) return;
    if (std::exchange(follows_struck_, false) && !ByteSet(" ,.")(text_[from])) out_ += ' ';
    out_ += escape(text_.substr(from, to - from));
    // Before a link, it would make an image.
    if (style_.url_of && to < end_ && out_.ends_with('!')) out_.insert(out_.size() - 1, "\\");
  }

  void write_markup(const Markup& markup) {
    if (std::exchange(follows_struck_, false)) out_ += ' ';
    const std::string_view text = text_.substr(markup.begin, markup.end - markup.begin);
    if (markup.is_emphasis()) {
      write_emphasis(markup);
    } else if (markup.span->kind == Kind::Code) {
      write_delimited(code_span(text));
    } else if (markup.span->is_formula()) {
      write_delimited(formula(text.substr(1, text.size() - std::min<std::size_t>(text.size(), 2)),
                              markup.span->kind == Kind::DisplayFormula));
    } else if (markup.span->kind == Kind::Struck) {
      out_.append(out_.empty() || out_.back() == ' ' ? "~~" : " ~~")
          .append(escape(markup.span->value))
          .append("~~");
      follows_struck_ = true;
    } else {
      write_link(markup);
    }
  }

  /// Writes code or a formula. A space keeps its delimiter from merging with the one before it.
  void write_delimited(const std::string& span) {
    if (!span.empty() && out_.ends_with(span[0])) out_ += ' ';
    out_ += span;
  }

  /// Writes emphasis where a reader of Markdown is sure to see it as that, and else plain text.
  void write_emphasis(const Markup& markup) {
    if (is_in_emphasis_) return write_range(markup.begin, markup.end);
    std::string marks = markup.span->kind == Kind::Strong ? "**" : "*";
    if (next_ < markups_.size() && markups_[next_].is_emphasis() && markups_[next_].begin == markup.begin &&
        markups_[next_].end == markup.end)
      marks = "***";
    const std::size_t start = out_.size();
    is_in_emphasis_ = true;
    write_range(markup.begin, markup.end);
    is_in_emphasis_ = false;
    const std::string_view written = out_;
    const bool touches_markup = next_ < markups_.size() && markups_[next_].begin == markup.end;
    const char32_t following = touches_markup       ? U'a'
                               : markup.end == end_ ? U' '
                                                    : first_code_point(text_.substr(markup.end));
    if (start == written.size() ||
        !can_be_edge(first_code_point(written.substr(start)),
                     start == 0 ? U' ' : last_code_point(written.substr(0, start))) ||
        !can_be_edge(last_code_point(written), following))
      return;
    out_.insert(start, marks).append(marks);
  }

  void write_link(const Markup& markup) {
    if (is_in_link_) return write_range(markup.begin, markup.end);
    const std::string& value = markup.span->value;
    std::string url = value;
    if (markup.span->kind == Kind::WikiLink) {
      const std::string_view title = before(value, "#");
      url = style_.url_of(title.empty() ? article_.text_of(*markup.span) : title) +
            replace_all(value.substr(title.size()), " ", "_");
    }
    out_ += '[';
    is_in_link_ = true;
    write_range(markup.begin, markup.end);
    is_in_link_ = false;
    out_.append("](").append(escape_url(url)).push_back(')');
  }

  const Article& article_;
  const std::string_view text_;
  const Style& style_;
  const std::vector<Markup> markups_;
  const std::uint32_t end_;
  std::size_t next_ = 0;
  std::string out_;
  bool is_in_emphasis_ = false;
  bool is_in_link_ = false;
  bool follows_struck_ = false;
};

bool is_shown(const Span& span, const Style& style) {
  if (span.kind == Kind::Strong || span.kind == Kind::Emphasis) return style.has_emphasis;
  if (span.kind == Kind::WikiLink || span.kind == Kind::Link) return static_cast<bool>(style.url_of);
  return span.kind == Kind::Code || span.kind == Kind::Struck || span.is_formula();
}

}  // namespace

std::string inline_text(const Article& article, const Block& block, std::uint32_t begin, std::uint32_t end,
                        const Style& style) {
  std::vector<Markup> markups;
  for (const Span& span : article.spans_of(block)) {
    const Markup markup{&span, std::max(span.begin, begin), std::min(span.end, end)};
    // Where two sentences touch, what is struck out goes with the first.
    const bool is_inside = span.kind == Kind::Struck
                               ? markup.begin == markup.end && (span.begin > begin || begin == block.begin)
                               : markup.begin < markup.end;
    if (is_inside && is_shown(span, style)) markups.push_back(markup);
  }
  std::ranges::stable_sort(markups, {}, [](const Markup& each) {
    return std::tuple(each.begin, each.begin < each.end, ~each.end, each.span->kind);
  });
  return InlineWriter(article, style, std::move(markups), end).write(begin);
}

}  // namespace wikicrawl::markdown
