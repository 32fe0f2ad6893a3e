#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the senses of a list, or of one item of it, without their examples and quotations. A subsense
/// has the labels of the sense above it too. `heading_kind` is what the entry's heading says of them.
void read_senses(const html::Node& list, const Edition& edition, FormKind heading_kind,
                 DictionaryEntry& entry);

}  // namespace wikicrawl
