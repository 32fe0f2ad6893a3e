#pragma once

#include "model/article.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

Page to_public(PageContent page);
Entry to_public(DictionaryEntry entry);

}  // namespace wikicrawl
