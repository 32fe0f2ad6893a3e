#pragma once

#include <cstdint>
#include <string>

#include "base/hash.h"

namespace wikicrawl {

/// Something that the wikitext renderer could not do on a page. `quality` sums them up.
struct RenderProblem {
  /// Stores hold the numbers.
  enum class Kind : std::uint8_t {
    LuaError,
    Limit,            ///< A call took too much work or memory, or a template calls itself.
    MissingTemplate,  ///< Or a module.
    Unanswered,       ///< A dump cannot answer it, as with Wikidata.
  };

  Kind kind = Kind::LuaError;
  std::string detail;
  std::uint32_t count = 1;

  [[nodiscard]] bool is_error() const { return kind == Kind::LuaError || kind == Kind::Limit; }
  bool operator==(const RenderProblem&) const = default;
};

/// What besides its own wikitext a page's rendering depends on. Stores hold the numbers, and the order is
/// that of inclusion.
enum class RenderInputs : std::uint8_t {
  Anything,     ///< Articles too, or the date.
  NonArticles,  ///< Templates, modules, categories and the like.
  Nothing,
};

/// A short hash of something that a rendering has read. A collision only costs a needless rendering.
using InputHash = std::uint32_t;

/// Returns the hash by which a rendering notes that it read a page. `name` is the title without its
/// namespace.
inline InputHash hash_of_page(int namespace_id, std::string_view name) {
  constexpr std::uint64_t kRange = 1U << 27U;
  return static_cast<InputHash>(1 + ((hash64(name) + static_cast<std::uint64_t>(namespace_id)) % kRange));
}

/// Returns the hash by which a rendering notes that it ran a module, from that of the module's page.
inline InputHash hash_of_code(InputHash page) { return ((page + 0x2545F49U) % (1U << 27U)) + 1; }

inline constexpr InputHash kHashOfTheDate = 0;
inline constexpr InputHash kHashOfHavingAllTemplates = 1U << 28U;
/// For a rendering that cannot tell what it has read.
inline constexpr InputHash kHashOfAnything = kHashOfHavingAllTemplates + 1;
/// For a rendering that has seen the line of an error in some module.
inline constexpr InputHash kHashOfLineNumbers = kHashOfAnything + 1;

}  // namespace wikicrawl
