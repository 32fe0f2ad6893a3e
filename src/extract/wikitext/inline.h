#pragma once

#include <string>
#include <string_view>

#include "extract/dictionary/edition.h"
#include "model/wiki.h"

namespace wikicrawl {

/// Deeper templates and links stay as they are written.
inline constexpr std::size_t kMaxWikitextNesting = 40;

struct InlineWikitext {
  std::string text;  ///< HTML, with the markup of lines still to be read.

  Strings categories;
  Strings linked_titles;  ///< Of articles; sorted, and each once.
};

/// The first pass over wikitext: comments, tags, templates, links, bold and italics.
InlineWikitext render_inline(std::string_view wikitext, std::string_view title, const Wiki& wiki,
                             const Edition* edition);

}  // namespace wikicrawl
