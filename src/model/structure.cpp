#include "model/structure.h"

#include "base/strings.h"

namespace wikicrawl {

Structure paragraphs_of(std::string_view text) {
  Structure structure;
  for (std::uint32_t begin = 0; begin < text.size(); begin = structure.blocks.back().end + 1) {
    const auto size = static_cast<std::uint32_t>(before(text.substr(begin), "\n").size());
    structure.blocks.push_back({.begin = begin, .end = begin + size});
  }
  return structure;
}

}  // namespace wikicrawl
