#include "extract/dictionary/outline.h"

#include "extract/boilerplate.h"
#include "extract/line_text.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kMostNodesInAField = 12;

bool is_leaf_block(const Node& node) {
  return node.is(Tag::P) || node.is(Tag::Ol) || node.is(Tag::Ul) || node.is(Tag::Dl) || node.is(Tag::Dd) ||
         node.is(Tag::Table);
}

bool holds_heading(const Node& node) {
  return node.find_if([](const Node& inner) { return html::heading_level(inner.tag()) > 0; }) != nullptr;
}

/// Returns the title if the node is a run-in heading; otherwise empty.
std::string field_title(const Node& node, const html::Selectors& fields) {
  if (node.descendants().size() > kMostNodesInAField || !fields.matches(node)) return "";
  std::string title = read_line(node);
  return title.ends_with(':') ? title : "";
}

}  // namespace

std::vector<Section> read_outline(const Node& content, const Edition& edition) {
  const html::Selectors& fields = edition.headings.run_in;
  std::vector<Section> sections(1);
  for (const Node* node = &content + 1; node < content.end();) {
    bool enter = false;
    if (node->is(Tag::Text) || is_boilerplate(*node)) {
      node = node->end();
      continue;
    }
    if (const int level = html::heading_level(node->tag())) {
      sections.push_back({node, level, read_line(*node), {}});
    } else if (std::string title = field_title(*node, fields); !title.empty()) {
      sections.push_back({node, Section::kFieldLevel, std::move(title), {}});
    } else {
      // A table that a template left open swallows the headings after it.
      enter = !is_leaf_block(*node) || holds_heading(*node) ||
              (node->is(Tag::Dl) && fields.find_in(*node) != nullptr &&
               !field_title(*fields.find_in(*node), fields).empty());
      if (!enter) sections.back().blocks.push_back(node);
    }
    node = enter ? node + 1 : node->end();
  }
  for (std::size_t i = 1; i < sections.size(); ++i)
    sections[i].nodes = {sections[i].heading->end(),
                         i + 1 < sections.size() ? sections[i + 1].heading : content.end()};
  return sections;
}

}  // namespace wikicrawl
