#pragma once

#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Fills in the article's entries, or its supplements. The edition follows from the page's language. If the
/// page names none, or only MediaWiki's default, it is the one whose markup fits best, and `lang` is
/// corrected. Only on a wiki that is known to be a Wiktionary does any numbered list under a language make an
/// entry.
void read_entries(const html::Node& content, bool is_wiktionary, Article& article);

}  // namespace wikicrawl
