#include "html/selector.h"

#include "base/strings.h"

namespace wikicrawl::html {
namespace {

bool has_class_like(const Node& node, std::string_view pattern) {
  return any_class(node.classes(), [&](std::string_view name) {
    if (pattern.ends_with('*')) return name.starts_with(pattern.substr(0, pattern.size() - 1));
    return pattern.starts_with('*') ? name.ends_with(pattern.substr(1)) : name == pattern;
  });
}

}  // namespace

void Selectors::add(std::span<const std::string_view> selectors) {
  for (std::string_view text : selectors) {
    Selector selector;
    const std::string_view condition = before(after(text, "["), "]");
    selector.attribute = before(condition, "=");
    selector.word = after(condition, "=");
    text = before(text, "[");
    selector.classes = tokens(after(text, "."), ".");
    text = before(text, ".");
    selector.id = after(text, "#");
    selector.element = before(text, "#");

    std::string_view key = selector.id;
    if (key.empty() && !selector.classes.empty() && !contains(selector.classes[0], "*"))
      key = selector.classes[0];
    if (key.empty()) key = selector.element;
    if (key.empty()) {
      others_.push_back(std::move(selector));
    } else {
      indexed_.emplace(key, std::move(selector));
    }
  }
}

bool Selectors::Selector::matches(const Node& node) const {
  if (!element.empty() && !equals_ignoring_case(node.raw(), element)) return false;
  if (!id.empty() && node.id() != id) return false;
  if (!std::ranges::all_of(classes, [&](std::string_view name) { return has_class_like(node, name); }))
    return false;
  if (attribute.empty()) return true;
  return word.empty() ? node.raw_attribute(attribute).has_value() : node.attribute_has(attribute, word);
}

bool Selectors::any_indexed(std::string_view key, const Node& node) const {
  const auto [first, last] = indexed_.equal_range(key);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second.matches(node); });
}

bool Selectors::matches(const Node& node) const {
  if (node.is(Tag::Text) || node.is(Tag::Root)) return false;
  const std::string_view name = node.raw();
  return (is_upper(name[0]) ? any_indexed(ascii_lower(name), node) : any_indexed(name, node)) ||
         (!node.id().empty() && any_indexed(node.id(), node)) ||
         any_class(node.classes(), [&](std::string_view own) { return any_indexed(own, node); }) ||
         std::ranges::any_of(others_, [&](const Selector& selector) { return selector.matches(node); });
}

const Node* Selectors::find_in(const Node& scope) const {
  return scope.find_if([&](const Node& node) { return matches(node); });
}

}  // namespace wikicrawl::html
