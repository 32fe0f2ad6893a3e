#pragma once

#include <span>

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the words that the lists in `nodes` link to, or mark as being in the entry's language.
void read_relations(std::span<const html::Node> nodes, std::string_view kind, const Edition& edition,
                    Entry& entry);

/// Keeps the first of each.
void remove_repeated_relations(Entry& entry);

}  // namespace wikicrawl
