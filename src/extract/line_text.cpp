#include "extract/line_text.h"

#include "base/strings.h"
#include "extract/boilerplate.h"
#include "extract/formulas.h"
#include "html/entities.h"
#include "text/raised_digits.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

class LineReader {
 public:
  explicit LineReader(const NodeTest& leave_out) : leave_out_(leave_out) {}

  std::string read(const Node& element) && {
    walk_children(element, false);
    return std::move(builder_).finish();
  }

 private:
  void walk_children(const Node& parent, bool preformatted) {
    for (const Node& child : parent.children()) {
      if (child.is(Tag::Text)) {
        add_text(child.raw(), preformatted);
      } else if (!is_hidden(child)) {
        if (child.is_block()) builder_.end_paragraph();
        walk_element(child, preformatted);
        if (child.is_block()) builder_.end_paragraph();
      }
    }
  }

  void walk_element(const Node& element, bool preformatted) {
    if (is_boilerplate(element)) {
      if (takes_room(element)) builder_.mark_omission();
      if (const auto formula = read_formula(element)) builder_.add(formula->text);
    } else if (leave_out_ && leave_out_(element)) {
      if (takes_room(element)) builder_.mark_omission();
    } else if (is_struck(element)) {
      builder_.mark_deletion();
    } else if (const auto shifted = read_shifted(element)) {
      builder_.add(*shifted);
    } else {
      walk_children(element, preformatted || element.is(Tag::Pre));
    }
  }

  void add_text(std::string_view raw, bool preformatted) {
    const std::string decoded = contains(raw, "&") ? html::decode_text(raw) : "";
    std::string_view text = decoded.empty() ? raw : decoded;
    for (; preformatted && contains(text, "\n"); text = after(text, "\n")) {
      builder_.add(before(text, "\n"));
      builder_.end_paragraph();
    }
    builder_.add(text);
  }

  const NodeTest& leave_out_;
  TextBuilder builder_;
};

}  // namespace

bool takes_room(const Node& element) {
  return !element.is(Tag::Rt) && !element.is(Tag::Rp) && !element.is(Tag::Style) && !element.is(Tag::Script);
}

bool is_struck(const Node& element) {
  if (element.is(Tag::Struck)) return true;
  const auto style = element.is_block() ? std::nullopt : element.raw_attribute("style");
  return style && contains(*style, "line-through");
}

std::optional<std::string> read_shifted(const Node& element) {
  constexpr std::size_t kMostNodes = 8;
  const bool is_raised = element.is(Tag::Sup);
  if ((!is_raised && !element.is(Tag::Sub)) || element.descendants().size() > kMostNodes) return std::nullopt;
  const std::string text = read_line(element);
  if (text.empty()) return std::nullopt;
  if (!is_raised) return to_subscript(text);
  if (auto raised = to_superscript(text)) return raised;
  // Or 10 to the power of 2.5 would read as 102.5.
  const Node& before = *(&element - 1);
  const bool follows_digit = before.is(Tag::Text) && !before.raw().empty() && is_digit(before.raw().back());
  return follows_digit && std::ranges::any_of(text, is_digit) ? std::optional("^" + text) : std::nullopt;
}

std::string read_lines(const Node& element, const NodeTest& leave_out) {
  return LineReader(leave_out).read(element);
}

std::string read_line(const Node& element, const NodeTest& leave_out) {
  std::string text = read_lines(element, leave_out);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace wikicrawl
