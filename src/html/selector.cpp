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
      indexed_[std::string(key)].push_back(std::move(selector));
      sketches_.set(sketch_of(key));
    }
  }
}

bool Selectors::Selector::matches(const Node& node) const {
  if (!attribute.empty() && !node.may_have_attribute(attribute)) return false;
  if (!element.empty() && !equals_ignoring_case(node.raw(), element)) return false;
  if (!id.empty() && node.id() != id) return false;
  if (!std::ranges::all_of(classes, [&](std::string_view name) { return has_class_like(node, name); }))
    return false;
  if (attribute.empty()) return true;
  return word.empty() ? node.raw_attribute(attribute).has_value() : node.attribute_has(attribute, word);
}

inline std::size_t Selectors::sketch_of(std::string_view key) {
  const auto at = [&](std::size_t i) { return static_cast<std::size_t>(static_cast<unsigned char>(key[i])); };
  return ((at(0) * 961) + (at(key.size() / 2) * 131) + (at(key.size() - 1) * 31) + key.size()) % kSketchBits;
}

inline bool Selectors::any_indexed(std::string_view key, const Node& node) const {
  if (!sketches_[sketch_of(key)]) return false;
  const auto found = indexed_.find(key);
  return found != indexed_.end() &&
         std::ranges::any_of(found->second, [&](const Selector& selector) { return selector.matches(node); });
}

bool Selectors::matches(const Node& node) const {
  if (node.is(Tag::Text) || node.is(Tag::Root)) return false;
  if (indexed_.empty() && others_.empty()) return false;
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
