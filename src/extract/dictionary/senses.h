#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the senses of a list or list item, without their examples and quotations. A subsense inherits its
/// parent's labels. `heading_kind` is the kind of form that the entry's heading implies.
void read_senses(const html::Node& list, const Edition& edition, FormKind heading_kind, Entry& entry);

}  // namespace wikicrawl
