#include "extract/markdown/page.h"

#include "base/strings.h"
#include "extract/boilerplate.h"
#include "extract/markdown/escape.h"
#include "extract/markdown/formulas.h"
#include "extract/markdown/table.h"
#include "extract/page_text.h"
#include "html/entities.h"
#include "text/unicode.h"

namespace wikicrawl::markdown {
namespace {

using html::Node;
using html::Tag;

std::string with_prefixes(std::string_view text, std::string_view first, std::string_view others) {
  Strings lines;
  for (const std::string_view line : split(text, '\n'))
    lines.push_back(std::string(lines.empty() ? first : line.empty() ? trim(others) : others).append(line));
  return join(lines, "\n");
}

/// Returns a code block's language, from MediaWiki's class "mw-highlight-lang-python" or from
/// "language-python".
std::string_view language_of_code(const Node& pre) {
  for (const Node* node : {pre.parent(), &pre, pre.end() > &pre + 1 ? &pre + 1 : &pre}) {
    for (const std::string_view prefix : {"-lang-", "language-"}) {
      if (contains(node->classes(), prefix)) return before(after(node->classes(), prefix), " ");
    }
  }
  return "";
}

class Reader {
 public:
  enum class Within : std::uint8_t { Page, Block, Cell };

  Reader(const SiteEngine& engine, Within within) : engine_(engine), within_(within) {}

  TextSections read(const Node& element) && {
    walk_children(element);
    end_paragraph();
    return std::move(sections_);
  }

 private:
  [[nodiscard]] bool is_left_out(const Node& element) const {
    return is_hidden(element) || is_boilerplate(element, &engine_);
  }

  [[nodiscard]] std::string text_of(const Node& element, Within within) const {
    return Reader(engine_, within).read(element)[0].text;
  }

  void walk_children(const Node& parent) {
    for (const Node& child : parent.children()) {
      if (child.is(Tag::Text)) {
        line_.add(escape(html::decode_text(child.raw())));
      } else if (!is_hidden(child)) {
        if (child.is_block()) end_paragraph();
        walk_element(child);
        if (child.is_block()) end_paragraph();
      }
    }
  }

  void walk_element(const Node& element) {
    if (const auto tex = read_formula(element)) {
      add_delimited(*tex);
    } else if (is_left_out(element)) {
      if (!element.is(Tag::Rt) && !element.is(Tag::Rp)) line_.mark_omission();
    } else if (const auto shifted = read_shifted(element)) {
      line_.add(escape(*shifted));
    } else if (is_code(element)) {
      add_delimited(code_span(read_line(element)));
    } else if (within_ == Within::Cell || !add_structure(element)) {
      walk_children(element);
    }
  }

  /// Adds code or a formula. A space keeps its delimiter from merging with the one before it.
  void add_delimited(const std::string& span) {
    if (!span.empty() && line_.ends_with(span[0])) line_.add(" ");
    line_.add(span);
  }

  [[nodiscard]] bool is_code(const Node& element) const {
    if (element.is(Tag::Pre)) return within_ == Within::Cell;
    return has(std::initializer_list<std::string_view>{"code", "kbd", "samp", "tt"}, element.raw()) &&
           element.find(Tag::Pre) == nullptr;
  }

  /// Writes an element that has a Markdown form. Returns false for one that only holds its children.
  bool add_structure(const Node& element) {
    if (const int level = html::heading_level(element.tag()); level > 0 && within_ == Within::Page) {
      if (std::string heading = read_line(element); !heading.empty())
        sections_.push_back({std::move(heading), level, ""});
    } else if (element.is(Tag::Ul) || element.is(Tag::Ol)) {
      add_block(list_of(element), within_ == Within::Block ? "\n" : "\n\n");
    } else if (element.is(Tag::Pre)) {
      add_code(element);
    } else if (element.raw() == "blockquote") {
      if (const std::string quoted = text_of(element, Within::Block); !quoted.empty())
        add_block(with_prefixes(quoted, "> ", "> "));
    } else if (element.is(Tag::Table) && !is_layout_table(element)) {
      add_block(write_table(
          element, [&](const Node& node) { return is_left_out(node); },
          [&](const Node& cell) { return text_of(cell, Within::Cell); }));
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] std::string list_of(const Node& list) const {
    constexpr std::int64_t kHighestStart = 100'000'000;
    std::int64_t number =
        std::clamp<std::int64_t>(parse_integer(list.attribute("start")).value_or(1), 0, kHighestStart);
    Strings items;
    for (const Node& item : list.children()) {
      if (!item.is(Tag::Text) && is_left_out(item)) continue;
      const std::string text = item.is(Tag::Text) ? paragraphs(clean_line(html::decode_text(item.raw())))
                                                  : text_of(item, Within::Block);
      if (text.empty()) continue;
      const std::string marker = list.is(Tag::Ol) ? std::to_string(number++) + ". " : "- ";
      items.push_back(with_prefixes(text, marker, std::string(marker.size(), ' ')));
    }
    return join(items, "\n");
  }

  void add_code(const Node& pre) {
    std::string raw;
    for (const Node* node = &pre + 1; node < pre.end();) {
      if (node->is(Tag::Text)) raw += html::decode_text(node->raw());
      if (node->is(Tag::Br)) raw += '\n';
      node = !node->is(Tag::Text) && is_left_out(*node) ? node->end() : node + 1;
    }
    std::string code;
    for (std::size_t offset = 0; offset < raw.size();) {
      const char32_t c = next_code_point(raw, offset);
      if (c == '\t' || (c == '\n' && !code.empty()) || !is_invisible(c))
        append_code_point(code, c == 0xA0 ? U' ' : c);
    }
    while (!code.empty() && is_space(code.back())) code.pop_back();
    if (!code.empty()) add_block(code_block(to_nfc(code), language_of_code(pre)));
  }

  void end_paragraph() {
    std::string line = std::exchange(line_, {}).finish().text;
    within_ == Within::Cell ? add_block(line, " ") : add_block(escape_line_start(std::move(line)));
  }

  void add_block(const std::string& block, std::string_view separator = "\n\n") {
    std::string& text = sections_.back().text;
    if (!block.empty()) text.append(text.empty() ? "" : separator).append(block);
  }

  const SiteEngine& engine_;
  const Within within_;
  TextSections sections_{TextSection{}};
  TextBuilder line_;
};

std::string heading_line(std::string_view text, int level) {
  std::string line = escape(text);
  if (line.ends_with('#')) line.insert(line.size() - 1, "\\");  // Or it would close the heading.
  return std::string(static_cast<std::size_t>(level), '#') + " " + line;
}

}  // namespace

TextSections read_sections(const Node& content, const SiteEngine& engine) {
  return Reader(engine, Reader::Within::Page).read(content);
}

std::string write_page(std::string_view title, const TextSections& sections) {
  std::string page = heading_line(title, 1);
  for (const TextSection& section : sections) {
    if (section.level > 1 || (section.level == 1 && section.heading != title))
      page += "\n\n" + heading_line(section.heading, std::max(section.level, 2));
    if (!section.text.empty()) page += "\n\n" + section.text;
  }
  return page;
}

}  // namespace wikicrawl::markdown
