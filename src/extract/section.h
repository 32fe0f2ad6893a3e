#pragma once

#include <string>
#include <vector>

namespace wikicrawl {

/// A heading and the text up to the next one. The text before the first heading has level 0.
struct TextSection {
  std::string heading;
  int level = 0;
  std::string text;
};
using TextSections = std::vector<TextSection>;

}  // namespace wikicrawl
