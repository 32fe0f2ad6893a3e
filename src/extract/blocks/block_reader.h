#pragma once

#include "engines/engine.h"
#include "model/article.h"

namespace wikicrawl {

/// Reads a page's content into the article's text, runs and structure. Its language must be set. Links are
/// relative to `base`.
void read_blocks(const html::Node& content, const SiteEngine& engine, const Url& base, Article& article);

}  // namespace wikicrawl
