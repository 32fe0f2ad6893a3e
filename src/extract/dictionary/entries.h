#pragma once

#include <vector>

#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

struct DictionaryPage {
  std::vector<DictionaryEntry> entries;  ///< Empty unless it is a dictionary page of a known edition.
  std::string edition;
};

/// Picks the edition by the page's language. If the page names none, or only MediaWiki's default, picks the
/// edition whose markup fits best.
DictionaryPage read_entries(const html::Node& content, const PageContent& page);

}  // namespace wikicrawl
