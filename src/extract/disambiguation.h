#pragma once

#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Returns whether the page's title, a category or an element shows it to be a disambiguation page.
bool is_disambiguation(const PageContent& page, const html::Node& root);

/// Returns whether the wikitext calls a usual disambiguation template. It serves a source that lacks the
/// template itself.
bool calls_disambiguation_template(std::string_view wikitext);

}  // namespace wikicrawl
