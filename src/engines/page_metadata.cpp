#include "engines/page_metadata.h"

namespace wikicrawl {

using html::Node;
using html::Tag;

PageMetadata::PageMetadata(const Node& document_root, std::string_view agent) : root(document_root) {
  for (const Node& node : root.descendants()) {
    switch (node.tag()) {
      case Tag::Script:
        for (const Node& text : node.children()) scripts.push_back(text.raw());
        break;
      case Tag::Html:
        if (language.empty()) language = or_else(node.attribute("lang"), node.attribute("xml:lang"));
        about = node.raw_attribute("about").value_or("");
        break;
      case Tag::Base:
        if (base_href.empty()) base_href = node.attribute("href");
        break;
      case Tag::Link:
        links_.push_back(&node);
        break;
      case Tag::A:
        // A page's own text may link to the licence of something else, so the last one counts: the footer's.
        if (node.may_have_attribute("rel") && node.attribute_has("rel", "license")) licence_anchor = &node;
        break;
      case Tag::Meta:
        add_meta(node, agent);
        break;
      case Tag::Title:
        if (title == nullptr) title = &node;
        break;
      case Tag::Body:
        if (body == nullptr) body = &node;
        break;
      default:
        break;
    }
  }
}

void PageMetadata::add_meta(const Node& element, std::string_view agent) {
  const std::string name = ascii_lower(trim(or_else(
      element.attribute("name"), or_else(element.attribute("property"), element.attribute("http-equiv")))));
  if (name == "robots" || equals_ignoring_case(name, agent))
    directives.add(element.attribute("content"), agent);
  meta_.try_emplace(name, element.attribute("content"));
}

std::string PageMetadata::meta(std::string_view name) const {
  const auto found = meta_.find(name);
  return found == meta_.end() ? "" : found->second;
}

std::string PageMetadata::link(std::string_view rel, std::string_view attribute) const {
  for (const Node* element : links_) {
    if (!element->attribute_has("rel", rel)) continue;
    if (std::string value = element->attribute(attribute); !value.empty()) return value;
  }
  return "";
}

}  // namespace wikicrawl
