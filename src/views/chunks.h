#pragma once

#include "text/sentence_breaker.h"
#include "views/markdown/inline_text.h"
#include "views/page_view.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// Cuts a page into chunks of at most `most_words`, unless one sentence, row or block of code has more. Their
/// ids start with `page_key`.
std::vector<Chunk> chunks_of(const PageView& page, const std::string& page_key, std::uint64_t most_words,
                             const markdown::Style& style, SentenceBreaker& breaker);

}  // namespace wikicrawl
