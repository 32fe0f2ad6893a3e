#pragma once

#include <bitset>

#include "base/strings.h"
#include "model/structure.h"

namespace wikicrawl {

/// Kinds of blocks.
class Parts {
 public:
  /// Reads the values of --parts, of which none means all. Throws a usage Error.
  explicit Parts(const Strings& names = {});

  [[nodiscard]] bool has(Block::Kind kind) const { return kinds_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] bool has_all() const { return kinds_.all(); }

 private:
  std::bitset<static_cast<std::size_t>(Block::Kind::Code) + 1> kinds_;
};

/// Which pages count, and which of their text.
struct TextChoice {
  Parts parts{};
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;

  [[nodiscard]] bool drops_pages() const { return no_disambiguation || no_near_duplicates || min_words > 0; }
  [[nodiscard]] bool drops_text() const { return !parts.has_all() || no_reference_sections; }
};

/// Returns the choice in the options of an output.
TextChoice text_choice_of(const auto& options) {
  return {Parts(options.parts), options.no_disambiguation, options.no_reference_sections,
          options.no_near_duplicates, options.min_words};
}

}  // namespace wikicrawl
