#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "html/tag.h"

namespace wikicrawl::html {

/// An element or a piece of text. Nodes lie in document order in one array, each followed by its
/// descendants, and point into the Document's source.
class Node {
 public:
  class Children;

  [[nodiscard]] Tag tag() const { return info_.tag; }
  [[nodiscard]] bool is(Tag tag) const { return info_.tag == tag; }
  [[nodiscard]] bool is_block() const { return info_.block; }
  /// Returns an element's name as written, or a text node's text with its character references.
  [[nodiscard]] std::string_view raw() const { return raw_; }

  [[nodiscard]] std::string_view id() const { return id_; }
  [[nodiscard]] std::string_view classes() const { return classes_; }
  [[nodiscard]] bool has_class(std::string_view name) const {
    return classes_.size() >= name.size() && lists_class(name);
  }
  /// Tests for an attribute quickly. It may give false positives, but no false negatives.
  [[nodiscard]] bool may_have_attribute(std::string_view name) const {
    return (attribute_sketch_ & sketch_of(name)) != 0;
  }
  /// Returns an attribute's value as written. `name` is in lower case.
  [[nodiscard]] std::optional<std::string_view> raw_attribute(std::string_view name) const {
    return may_have_attribute(name) ? scan_for_attribute(name) : std::nullopt;
  }
  /// Returns an attribute's decoded value; empty if it is missing.
  [[nodiscard]] std::string attribute(std::string_view name) const;
  /// Returns whether a list attribute such as `rel` holds this word, in any letter case.
  [[nodiscard]] bool attribute_has(std::string_view name, std::string_view word) const;

  /// Returns all descendant text except scripts and styles, decoded, with white space collapsed.
  [[nodiscard]] std::string text() const;

  /// Returns the parent, or null for the root.
  [[nodiscard]] const Node* parent() const {
    return parent_distance_ == 0 ? nullptr : this - parent_distance_;
  }
  /// Returns the node after its last descendant.
  [[nodiscard]] const Node* end() const { return this + size_; }
  [[nodiscard]] std::span<const Node> descendants() const { return {this + 1, end()}; }
  /// Returns roughly how many source bytes it spans, including its descendants. Not valid for the root.
  [[nodiscard]] std::size_t source_size() const {
    return static_cast<std::size_t>(end()[-1].raw_.end() - raw_.begin());
  }
  [[nodiscard]] Children children() const;
  [[nodiscard]] bool contains(const Node& other) const { return &other >= this && &other < end(); }

  template <typename Predicate>
  [[nodiscard]] const Node* find_if(const Predicate& predicate) const {
    for (const Node& node : descendants()) {
      if (predicate(node)) return &node;
    }
    return nullptr;
  }
  [[nodiscard]] const Node* find(Tag tag) const;
  [[nodiscard]] const Node* find_id(std::string_view id) const;
  [[nodiscard]] const Node* find_class(std::string_view name) const;

 private:
  friend class TreeBuilder;

  /// Returns a one-bit hash of the name's first letter and length.
  static std::uint32_t sketch_of(std::string_view name) {
    return name.empty() ? 0 : 1U << ((static_cast<unsigned char>(name[0]) + (name.size() * 5)) & 31U);
  }
  [[nodiscard]] bool lists_class(std::string_view name) const;
  [[nodiscard]] std::optional<std::string_view> scan_for_attribute(std::string_view name) const;

  std::string_view raw_;
  std::string_view attributes_;
  std::string_view id_;
  std::string_view classes_;
  std::uint32_t size_ = 1;
  std::uint32_t parent_distance_ = 0;
  std::uint32_t attribute_sketch_ = 0;  ///< Lets most lookups of a missing attribute skip the scan.
  TagInfo info_;
};

class Node::Children {
 public:
  struct Iterator {
    const Node* node;
    const Node& operator*() const { return *node; }
    void operator++() { node = node->end(); }
    bool operator==(const Iterator&) const = default;
  };

  explicit Children(const Node& parent) : parent_(&parent) {}
  [[nodiscard]] Iterator begin() const { return {parent_ + 1}; }
  [[nodiscard]] Iterator end() const { return {parent_->end()}; }

 private:
  const Node* parent_;
};

inline Node::Children Node::children() const { return Children(*this); }

/// A parsed page. Any input gives a tree, in time linear in its size.
class Document {
 public:
  /// Deeper elements become siblings, as in browsers.
  static constexpr std::size_t kMaxDepth = 256;
  /// A page with more nodes throws Error. The largest wiki pages have a tenth as many.
  static constexpr std::size_t kMaxNodes = 2'000'000;

  explicit Document(std::string utf8);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Node& root() const { return nodes_.front(); }

 private:
  std::string source_;
  std::vector<Node> nodes_;
};

/// Calls `visit` with each word of a class attribute until it returns true.
template <typename Visit>
bool any_class(std::string_view classes, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < classes.size(); begin = ++end) {
    while (end < classes.size() && static_cast<unsigned char>(classes[end]) > ' ') ++end;
    if (end > begin && visit(classes.substr(begin, end - begin))) return true;
  }
  return false;
}

}  // namespace wikicrawl::html
