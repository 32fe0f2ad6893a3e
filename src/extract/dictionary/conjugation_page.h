#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Returns the title of the page that may have the entry's whole conjugation or declension. Empty if there is
/// none.
std::string conjugation_page_of(const Entry& entry, const Edition& edition);

/// Fills in `supplemented_word` and `supplements`, if the article's title is that of such a page.
void read_conjugation_page(const html::Node& content, const Edition& edition, Article& article);

}  // namespace wikicrawl
