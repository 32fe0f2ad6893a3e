#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wikicrawl {

/// How far a URL is from the start URLs. The numbers fall into three ranges, in this order: links from a
/// start URL; links from a listed page that nothing links to; links beyond the edge of the crawl's sites.
struct Depth {
  std::uint32_t value = 0;

  static constexpr Depth start() { return {0}; }
  static constexpr Depth unlinked() { return {kUnlinked}; }

  [[nodiscard]] constexpr bool is_start() const { return value == 0; }
  [[nodiscard]] constexpr bool is_outside() const { return value > kEdge; }
  [[nodiscard]] constexpr std::optional<std::uint32_t> links_from_start() const {
    return value < kUnlinked ? std::optional(value) : std::nullopt;
  }
  [[nodiscard]] constexpr std::uint32_t links_from_edge() const { return is_outside() ? value - kEdge : 0; }

  /// Of a URL that a page at this depth links to, on the same side of the edge.
  [[nodiscard]] constexpr Depth next() const { return {value + 1}; }
  /// This depth, for a URL that lies outside the crawl's sites or within them.
  [[nodiscard]] constexpr Depth on_side(bool outside) const {
    if (outside) return {std::max(value, kEdge + 1)};
    return is_outside() ? unlinked() : *this;
  }

  auto operator<=>(const Depth&) const = default;

 private:
  static constexpr std::uint32_t kUnlinked = 1U << 30U;
  static constexpr std::uint32_t kEdge = 3U << 29U;
};

}  // namespace wikicrawl
