#pragma once

#include "text/sentence_breaker.h"
#include "views/page_view.h"

namespace wikicrawl {

/// Returns a block's sentences, as views into the page's text. None ends within a formula or code.
std::vector<std::string_view> sentences_in(const Article& article, const Block& block,
                                           SentenceBreaker& breaker);

/// Returns the sentences of the chosen blocks, but none with a formula or a gap. Of prose, it returns only
/// whole ones.
std::vector<std::string_view> clean_sentences(const PageView& page, SentenceBreaker& breaker);

}  // namespace wikicrawl
