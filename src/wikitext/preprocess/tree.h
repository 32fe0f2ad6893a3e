#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace wikicrawl::wikitext {

// Wikitext as the preprocessor sees it. The views point into the text that was parsed.

struct Node;
using Nodes = std::span<const Node>;

/// What lies between two of a call's bars.
struct Part {
  static constexpr std::size_t kUnnamed = SIZE_MAX;

  const Node* first = nullptr;
  std::size_t size = 0;
  std::size_t equals = kUnnamed;  ///< The place of the node "=", which ends its name.

  [[nodiscard]] bool is_named() const { return equals != kUnnamed; }
  [[nodiscard]] Nodes all() const;
  [[nodiscard]] Nodes name() const;
  [[nodiscard]] Nodes value() const;
};

/// It can be moved but not copied, as its parts point to its children.
struct Node {
  enum class Kind : std::uint8_t {
    Text,
    Call,       ///< {{...}}: a template, a variable or a parser function.
    Parameter,  ///< {{{...}}}
    Tag,  ///< An extension's. Its children are its name, its attributes and, unless it is empty, its content.
    HeadingEnd,  ///< It has no text, and follows a heading outside any call.
  };

  Node(Kind own_kind, std::string_view own_text) : kind(own_kind), text(own_text) {}
  Node(Node&&) = default;
  Node& operator=(Node&&) = default;
  ~Node() = default;

  Kind kind;
  bool starts_line = false;
  std::uint8_t height = 0;
  std::string_view text;  ///< All of its source.
  std::vector<Node> children;
  std::vector<Part> parts;  ///< The first is the name.
};

inline Nodes Part::all() const { return {first, size}; }
inline Nodes Part::name() const { return all().first(equals); }
inline Nodes Part::value() const { return is_named() ? all().subspan(equals + 1) : all(); }

}  // namespace wikicrawl::wikitext
