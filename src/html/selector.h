#pragma once

#include <bitset>
#include <span>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "html/document.h"

namespace wikicrawl::html {

/// A set of simple CSS selectors, as the tables under data/ write them: an element name, `#id`,
/// `.class`, `.class-prefix*`, `.*class-suffix`, `[attribute]` and `[attribute=word]`, alone or
/// combined as in `sup.note[title]`. The texts must outlive the set.
class Selectors {
 public:
  Selectors() = default;
  explicit Selectors(std::span<const std::string_view> selectors) { add(selectors); }

  void add(std::span<const std::string_view> selectors);

  [[nodiscard]] bool empty() const { return indexed_.empty() && others_.empty(); }
  [[nodiscard]] bool matches(const Node& node) const;
  /// Returns the first descendant of `scope` that matches, or null.
  [[nodiscard]] const Node* find_in(const Node& scope) const;

 private:
  struct Selector {
    std::string_view element;
    std::string_view id;
    std::vector<std::string_view> classes;
    std::string_view attribute;
    std::string_view word;

    [[nodiscard]] bool matches(const Node& node) const;
  };

  [[nodiscard]] bool any_indexed(std::string_view key, const Node& node) const;

  static constexpr std::size_t kSketchBits = 4096;
  static std::size_t sketch_of(std::string_view key);

  StringMap<std::vector<Selector>> indexed_;  ///< By id, whole class, or element.
  std::bitset<kSketchBits> sketches_;         ///< Filters those keys, so most misses skip hashing.
  std::vector<Selector> others_;
};

}  // namespace wikicrawl::html
