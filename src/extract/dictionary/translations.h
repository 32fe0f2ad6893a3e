#pragma once

#include <span>

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Reads the lists in `nodes`, whose items are like "French: mot, terme".
void read_translations(std::span<const html::Node> nodes, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
