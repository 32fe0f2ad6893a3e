#include "extract/page_text.h"

#include "base/strings.h"
#include "extract/boilerplate.h"
#include "html/entities.h"
#include "text/languages.h"
#include "text/raised_digits.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Returns whether the element, when rendered, separates the text on its two sides.
bool takes_room(const Node& element) {
  return !element.is(Tag::Rt) && !element.is(Tag::Rp) && !element.is(Tag::Style) && !element.is(Tag::Script);
}

class TextWalker {
 public:
  TextWalker(const SiteEngine* engine, std::string_view page_language, const NodeTest& leave_out)
      : engine_(engine), page_language_(page_language), leave_out_(leave_out) {}

  PageText read(const Node& element) && {
    walk_children(element, "", false);
    return std::move(builder_).finish();
  }

  TextSections read_sections(const Node& element) && {
    sections_.emplace_back();
    walk_children(element, "", false);
    sections_.back().text = take_text();
    return std::move(sections_);
  }

 private:
  std::string take_text() { return std::exchange(builder_, {}).finish().text; }

  void begin_section(const Node& heading) {
    std::string line = read_line(heading);
    if (line.empty()) return;
    sections_.back().text = take_text();
    sections_.push_back({std::move(line), html::heading_level(heading.tag()), ""});
  }

  void walk_children(const Node& parent, const std::string& language, bool preformatted) {
    for (const Node& child : parent.children()) {
      if (child.is(Tag::Text)) {
        add_text(child.raw(), preformatted);
        continue;
      }
      if (is_hidden(child)) continue;
      if (child.is_block()) builder_.end_paragraph();
      if (is_boilerplate(child, engine_) || (leave_out_ && leave_out_(child))) {
        if (takes_room(child)) builder_.mark_omission();
      } else if (!sections_.empty() && html::heading_level(child.tag()) > 0) {
        begin_section(child);
      } else if (const auto shifted = read_shifted(child)) {
        builder_.add(*shifted);
      } else {
        walk_element(child, language, preformatted || child.is(Tag::Pre));
      }
      if (child.is_block()) builder_.end_paragraph();
    }
  }

  void walk_element(const Node& element, const std::string& outer, bool preformatted) {
    const std::optional<std::string> own = outer == kNoLanguage ? std::nullopt : language_of(element);
    if (own == kNoLanguage && element.raw() == "sub")
      builder_.mark_omission();  // A subscript is not part of the word before it.
    if (own) builder_.set_language(*own);
    walk_children(element, own ? *own : outer, preformatted);
    if (own) builder_.set_language(outer);
  }

  [[nodiscard]] std::optional<std::string> language_of(const Node& element) const {
    if (is_in_no_language(element)) return std::string(kNoLanguage);
    auto attribute = element.raw_attribute("lang");
    if (!attribute) attribute = element.raw_attribute("xml:lang");
    if (!attribute) return std::nullopt;
    std::string tag = normalise_language_tag(*attribute);
    if (tag.empty()) return std::nullopt;
    // A transliteration does not count as text in its language, unless that is the page's own language.
    const bool romanised = contains(tag, "-latn") && !language_matches(page_language_, before(tag, "-"));
    if (romanised || contains(tag, "-fonipa")) return std::string(kNoLanguage);
    return tag == page_language_ ? "" : tag;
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

  const SiteEngine* engine_;
  std::string_view page_language_;
  const NodeTest& leave_out_;
  TextBuilder builder_;
  TextSections sections_;  ///< Empty unless they are asked for.
};

}  // namespace

std::optional<std::string> read_shifted(const Node& element) {
  constexpr std::size_t kMostNodes = 8;
  const bool is_raised = element.is(Tag::Sup);
  if ((!is_raised && element.raw() != "sub") || element.descendants().size() > kMostNodes)
    return std::nullopt;
  const std::string text = read_line(element);
  if (text.empty()) return std::nullopt;
  if (!is_raised) return to_subscript(text);
  if (auto raised = to_superscript(text)) return raised;
  // Or 10 to the power of 2.5 would read as 102.5.
  const Node& before = *(&element - 1);
  const bool follows_digit = before.is(Tag::Text) && !before.raw().empty() && is_digit(before.raw().back());
  return follows_digit && std::ranges::any_of(text, is_digit) ? std::optional("^" + text) : std::nullopt;
}

PageText read_text(const Node& content, const SiteEngine& engine, std::string_view language) {
  return TextWalker(&engine, language, nullptr).read(content);
}

TextSections read_sections(const Node& content, const SiteEngine& engine) {
  return TextWalker(&engine, "", nullptr).read_sections(content);
}

std::string read_lines(const Node& element, const NodeTest& leave_out) {
  return TextWalker(nullptr, "", leave_out).read(element).text;
}

std::string read_line(const Node& element, const NodeTest& leave_out) {
  std::string text = read_lines(element, leave_out);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace wikicrawl
