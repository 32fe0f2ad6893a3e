#pragma once

#include <functional>

#include "model/article.h"

namespace wikicrawl::markdown {

struct Style {
  bool has_emphasis = true;
  /// Returns the URL of a page of the wiki. Without it, links become plain text.
  std::function<std::string(std::string_view title)> url_of{};
};

/// Writes the part of a block from `begin` to `end` as Markdown within a line.
std::string inline_text(const Article& article, const Block& block, std::uint32_t begin, std::uint32_t end,
                        const Style& style);

}  // namespace wikicrawl::markdown
