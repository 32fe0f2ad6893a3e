#pragma once

#include "views/page_view.h"

// The articles of a StarDict dictionary, as HTML in which all of the wiki's text is escaped.
namespace wikicrawl {

std::string article_of(const Entry& entry, bool with_language);

/// Returns a page's title and first paragraph. Empty for a page without text.
std::string article_of(const PageView& page);

std::string as_html(std::string_view text);

}  // namespace wikicrawl
