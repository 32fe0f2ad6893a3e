#pragma once

#include "importing/formats.h"
#include "store/store.h"

namespace wikicrawl {

/// Gives each of a WARC's revisit records the body that it refers to, from the same batch or from the store.
void resolve_revisits(std::vector<ImportedPage>& pages, const Store& store);

}  // namespace wikicrawl
