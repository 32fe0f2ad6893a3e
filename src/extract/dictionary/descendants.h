#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Reads nested lists such as "Middle English: hous" into the entry's descendants.
void read_descendants(std::span<const html::Node> nodes, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
