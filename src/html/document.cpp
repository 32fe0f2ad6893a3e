#include "html/document.h"

#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "html/entities.h"
#include "html/tokenizer.h"

namespace wikicrawl::html {
namespace {

bool is_cell(Tag tag) { return tag == Tag::Td || tag == Tag::Th; }

bool belongs_in_head(Tag tag) {
  return tag == Tag::Meta || tag == Tag::Link || tag == Tag::Title || tag == Tag::Script ||
         tag == Tag::Style || tag == Tag::Base;
}

}  // namespace

/// Builds the tree, supplying the end tags that HTML lets authors omit.
class TreeBuilder final : public TokenHandler {
 public:
  explicit TreeBuilder(std::vector<Node>& nodes) : nodes_(nodes) {
    nodes_.emplace_back().info_ = {Tag::Root, true, false};
    open_.push_back(0);
  }

  void finish() { close_down_to(0); }

  void on_text(std::string_view text) override {
    if (current().is(Tag::Head) && !trim(text).empty()) close_down_to(open_.size() - 1);
    add({Tag::Text}, text);
  }

  void on_start_tag(std::string_view name, std::string_view attributes) override {
    const TagInfo info = tag_info(name);
    close_implied_by(info, name);
    Node& node = add(info, name);
    read_attributes(node, attributes);
    // XHTML and SVG close an element with a slash; in <a href=/wiki/> the slash belongs to the value.
    const bool closed = attributes == "/" || attributes.ends_with(" /") || attributes.ends_with("\"/") ||
                        attributes.ends_with("'/");
    const bool raw_text = info.tag == Tag::Script || info.tag == Tag::Style;
    if (info.is_void || closed || (open_.size() >= Document::kMaxDepth && !raw_text)) return;
    open_.push_back(static_cast<std::uint32_t>(nodes_.size() - 1));
    ++open_count(info.tag);
  }

  void on_end_tag(std::string_view name) override {
    const bool is_current = current().raw() == name;
    const TagInfo info = is_current ? current().info_ : tag_info(name);
    if (info.tag == Tag::Body || info.tag == Tag::Html) return;  // Browsers also show later content.
    if (is_current) {
      close_down_to(open_.size() - 1);
      return;
    }
    const bool closed = close_nearest(
        info.tag,
        [&](const Node& node) {
          return heading_level(info.tag) > 0 ? heading_level(node.tag()) > 0
                                             : equals_ignoring_case(node.raw(), name);
        },
        [&](const Node& node) { return info.block ? node.is(Tag::Table) : node.is_block(); });
    if (!closed && (info.tag == Tag::P || info.tag == Tag::Br)) add(info, name);
  }

 private:
  Node& current() { return nodes_[open_.back()]; }
  std::size_t& open_count(Tag tag) {
    return open_counts_[static_cast<std::size_t>(heading_level(tag) > 0 ? Tag::H1 : tag)];
  }

  Node& add(TagInfo info, std::string_view raw) {
    if (nodes_.size() >= Document::kMaxNodes) {
      fail_limit(fmt::format("the page has over {} elements", with_commas(Document::kMaxNodes)));
    }
    const auto distance = static_cast<std::uint32_t>(nodes_.size() - open_.back());
    Node& node = nodes_.emplace_back();
    node.info_ = info;
    node.raw_ = raw;
    node.parent_distance_ = distance;
    return node;
  }

  static void read_attributes(Node& node, std::string_view attributes) {
    node.attributes_ = attributes;
    for (AttributeScanner scanner(attributes); scanner.next();) {
      node.attribute_sketch_ |= Node::sketch_of(scanner.name());
      if (node.classes_.empty() && equals_ignoring_case(scanner.name(), "class"))
        node.classes_ = scanner.raw_value();
      if (node.id_.empty() && equals_ignoring_case(scanner.name(), "id")) node.id_ = scanner.raw_value();
    }
  }

  void close_down_to(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
      current().size_ = static_cast<std::uint32_t>(nodes_.size() - open_.back());
      if (open_.size() > 1) --open_count(current().tag());
    }
  }

  /// Closes the innermost open element that is `wanted`, unless a `barrier` lies inside it.
  template <typename Wanted, typename Barrier>
  bool close_nearest(Tag tag, const Wanted& wanted, const Barrier& barrier) {
    if (open_count(tag) == 0) return false;
    for (std::size_t depth = open_.size() - 1; depth > 0; --depth) {
      const Node& node = nodes_[open_[depth]];
      if (wanted(node)) {
        close_down_to(depth);
        return true;
      }
      if (barrier(node)) break;
    }
    return false;
  }

  template <typename Barrier>
  void close_nearest(Tag tag, const Barrier& barrier) {
    close_nearest(tag, [&](const Node& node) { return node.is(tag); }, barrier);
  }

  void close_implied_by(TagInfo info, std::string_view name) {
    const Tag tag = info.tag;
    const auto block = [](const Node& node) { return node.is_block(); };
    const auto table = [](const Node& node) { return node.is(Tag::Table); };
    const auto list = [](const Node& node) {
      return node.is(Tag::Ul) || node.is(Tag::Ol) || node.is(Tag::Dl) || node.is(Tag::Table);
    };
    if (current().is(Tag::Head) && !belongs_in_head(tag) && !equals_ignoring_case(name, "noscript")) {
      close_down_to(open_.size() - 1);
    }
    if (info.block && tag != Tag::Br) close_nearest(Tag::P, block);
    if (tag == Tag::A || tag == Tag::Option) close_nearest(tag, block);
    if (tag == Tag::Li) close_nearest(Tag::Li, list);
    if (tag == Tag::Dd || tag == Tag::Dt) {
      for (const Tag item : {Tag::Dd, Tag::Dt}) close_nearest(item, list);
    }
    if (is_cell(tag) || tag == Tag::Tr) {
      for (const Tag part : {Tag::Td, Tag::Th, Tag::Caption}) close_nearest(part, table);
      if (tag == Tag::Tr) close_nearest(Tag::Tr, table);
    }
    const bool second_heading = heading_level(tag) > 0 && heading_level(current().tag()) > 0;
    const bool next_ruby_part = (tag == Tag::Rt || tag == Tag::Rp || name == "rb") &&
                                (current().is(Tag::Rt) || current().is(Tag::Rp));
    if (second_heading || next_ruby_part) close_down_to(open_.size() - 1);
  }

  std::vector<Node>& nodes_;
  std::vector<std::uint32_t> open_;
  std::array<std::size_t, kTagCount> open_counts_{};
};

Document::Document(std::string utf8) : source_(std::move(utf8)) {
  constexpr std::size_t kTypicalBytesPerNode = 24;
  nodes_.reserve(std::min(source_.size() / kTypicalBytesPerNode, kMaxNodes));
  TreeBuilder builder(nodes_);
  tokenize(source_, builder);
  builder.finish();
}

bool Node::lists_class(std::string_view name) const {
  return any_class(classes_, [&](std::string_view own) { return own == name; });
}

std::optional<std::string_view> Node::scan_for_attribute(std::string_view name) const {
  for (AttributeScanner scanner(attributes_); scanner.next();) {
    if (equals_ignoring_case(scanner.name(), name)) return scanner.raw_value();
  }
  return std::nullopt;
}

std::string Node::attribute(std::string_view name) const {
  return decode_attribute(raw_attribute(name).value_or(""));
}

bool Node::attribute_has(std::string_view name, std::string_view word) const {
  return any_class(raw_attribute(name).value_or(""),
                   [&](std::string_view own) { return equals_ignoring_case(own, word); });
}

std::string Node::text() const {
  std::string text;
  for (const Node* node = this; node < end();) {
    if (node->is(Tag::Text)) text += decode_text(node->raw());
    if (node->is_block()) text += ' ';
    node = node->is(Tag::Script) || node->is(Tag::Style) ? node->end() : node + 1;
  }
  std::string collapsed;
  for (const std::string_view word : tokens(text, " \t\n\r\f")) collapsed.append(word).push_back(' ');
  if (!collapsed.empty()) collapsed.pop_back();
  return collapsed;
}

const Node* Node::find(Tag tag) const {
  return find_if([&](const Node& node) { return node.is(tag); });
}

const Node* Node::find_id(std::string_view id) const {
  return find_if([&](const Node& node) { return node.id_ == id; });
}

const Node* Node::find_class(std::string_view name) const {
  return find_if([&](const Node& node) { return node.has_class(name); });
}

}  // namespace wikicrawl::html
