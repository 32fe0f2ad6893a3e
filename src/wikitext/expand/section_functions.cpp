#include "wikitext/expand/functions.h"
#include "wikitext/preprocess/preprocessor.h"
#include "wikitext/render/lines.h"
#include "wikitext/render/sanitizer.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns the value of `begin` or `end` in a <section> tag; empty for any other node.
std::string_view section_mark(const Node& node, std::string_view attribute) {
  if (node.kind != Node::Kind::Tag || !equals_ignoring_case(node.children[0].text, "section")) return {};
  return attribute_value(node.children[1].text, attribute);
}

const PageCache::Page* page_named(const FunctionCall& call) {
  const auto title = call.site().parse_title(*call.first);
  const PageCache::Page* page =
      title ? call.expander.pages.read_through_redirects(*title, call.expander.state) : nullptr;
  if (title && page == nullptr)
    call.expander.state.note_failure(RenderProblem::Kind::MissingTemplate, call.site().full_text(*title));
  return page;
}

/// Transcludes what lies within the labelled sections, or else what lies outside them.
std::string labelled_sections(const FunctionCall& call, bool takes_inside) {
  const PageCache::Page* page = page_named(call);
  const std::string begin = call.argument(1);
  const std::size_t end_index = takes_inside ? 2 : 3;
  // An empty name stands for the page's start or its end.
  const std::string end = call.size() > end_index ? call.argument(end_index) : begin;
  if (page == nullptr || (begin.empty() && end.empty())) return "";

  Frame frame{page->title, &call.frame};
  std::string out;
  bool is_inside = begin.empty();
  call.expander.spend(page->tree(call.site()).size());
  for (const Node& node : page->tree(call.site())) {
    if (!is_inside && !begin.empty() && section_mark(node, "begin") == begin) {
      is_inside = true;
      if (!takes_inside) out += call.argument(2);
    } else if (is_inside && !end.empty() && section_mark(node, "end") == end) {
      is_inside = false;
    } else if (is_inside == takes_inside) {
      call.expander.expand_template({&node, 1}, frame, out);
    }
  }
  return out;
}

/// Transcludes the text under a heading, or above the first one.
std::string section_under_heading(const FunctionCall& call) {
  const PageCache::Page* page = page_named(call);
  if (page == nullptr) return "";
  const std::string wanted = call.argument(1);
  const std::string last = call.argument(2);
  call.expander.spend(page->source.text.size() / 4);
  std::string text;
  std::size_t level = wanted.empty() ? 6 : 0;  // 0 until the section begins.
  for (const std::string_view line : split(page->source.text, '\n')) {
    const auto heading = read_heading(line);
    if (heading && level != 0 &&
        (last.empty() ? heading->level <= level : equals_ignoring_case(heading->text, last)))
      break;
    if (level != 0) text.append(line).push_back('\n');
    if (heading && level == 0 && equals_ignoring_case(heading->text, wanted)) level = heading->level;
  }
  Frame frame{page->title, &call.frame};
  std::string out;
  call.expander.expand_template(preprocess(trim(text), Reading::AsTemplate, call.site()), frame, out);
  return out;
}

}  // namespace

FunctionTable section_functions() {
  return {{"lst", [](const FunctionCall& call) { return labelled_sections(call, true); }},
          {"lstx", [](const FunctionCall& call) { return labelled_sections(call, false); }},
          {"lsth", section_under_heading}};
}

}  // namespace wikicrawl::wikitext
