#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds a table's forms to the entry, each with the tags of its headers and with `context`. It accounts for
/// the table's words in `unknown`.
void read_table_forms(const html::Node& table, const Edition& edition, Entry& entry, UnknownParts& unknown,
                      const TagSet& context = {});

}  // namespace wikicrawl
