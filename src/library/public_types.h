#pragma once

#include "model/article.h"
#include "wikicrawl/entry_details.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

Page to_public(PageContent page);
Entry to_public(DictionaryEntry entry);
DetailedEntry to_detailed(DictionaryEntry entry);

}  // namespace wikicrawl
